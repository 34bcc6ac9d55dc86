width = 800; height = 24 * bars + 80
@canvas
set xlabel 'PageRank'
set xrange [0:1.14 * most_score]
set yrange [bars - 0.4:-0.6]
set ytics scale 0 noenhanced
set ylabel 'node'
set grid noytics
unset key
set style fill solid noborder
plot data using (0):0:(0):'score':($0 - 0.35):($0 + 0.35):ytic(strcol('label')) \
        with boxxyerror linecolor rgb '#4477AA', \
    data using 'score':0:(sprintf('%#.3g', column('score'))) with labels left offset 0.6, 0
