stats data using (strlen(strcol('label'))) nooutput

labels_width = 30 + text_width(larger(STATS_max, 4))
width = 560 + labels_width; height = 24 * larger(bars, 5) + 80
@canvas
set xlabel 'PageRank'
set xrange [0:1.14 * most_score]
set yrange [bars - 0.4:-0.6]
set ytics scale 0 noenhanced
set lmargin at screen labels_width / width
set tmargin 1.8
set label 'node' at graph 0, 1 right offset -1, 0.6
set grid noytics
unset key
set style fill solid noborder
plot data using (0):0:(0):'score':($0 - 0.35):($0 + 0.35):ytic(strcol('label')) \
        with boxxyerror linecolor rgb '#4477AA', \
    data using 'score':0:(sprintf('%#.3g', column('score'))) with labels left offset 0.6, 0
