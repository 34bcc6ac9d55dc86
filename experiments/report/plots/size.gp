width = 720 + key_width; height = larger(520, key_height)
@canvas
set xlabel 'nodes'
set ylabel 'seconds'
set logscale xy
set format '10^{%T}'
set xrange [least_nodes / 1.4:most_nodes * 1.4]
set yrange [least_seconds / 2:most_seconds * 2]
@key_beside
plot for [k = 1:count] data using (of(k, 'nodes')):'seconds' \
    with linespoints linestyle k title name[k] noenhanced
