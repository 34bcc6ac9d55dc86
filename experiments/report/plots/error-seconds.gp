width = 1080; height = key_height
@canvas
set multiplot
set xlabel 'seconds'
set logscale xy
set format '10^{%T}'
set xrange [decade_below(least_seconds):decade_above(most_seconds)]
bottom = larger(decade_below(least_error), 1e-17)
set yrange [bottom:decade_above(larger(most_error, most_error_bound))]
unset mytics

@left_panel
set ylabel 'true error ‖x − x*‖_1'
plot for [k = 1:count] data using (of(k, 'seconds')):(larger(column('error'), bottom)) \
    with linespoints linestyle k

@right_panel
set ylabel 'proven bound'
plot for [k = 1:count] data using (of(k, 'seconds')):'error_bound' \
    with linespoints linestyle k title name[k] noenhanced
unset multiplot
