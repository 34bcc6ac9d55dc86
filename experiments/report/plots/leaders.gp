array labels[leaders]
stats data using (labels[column('series')] = strcol('label'), strlen(strcol('label'))) nooutput

key_width = 65 + text_width(larger(STATS_max, 4))
width = 620 + key_width; height = 400
@canvas
@alpha_axis
set ylabel 'rank'
if (most_place <= 20) {
    set yrange [most_place + 0.4:0.6]
    set ytics 1
} else {
    set logscale y
    set yrange [1.3 * most_place:0.8]
    if (most_place < 1000) { set ytics (1, 2, 5, 10, 20, 50, 100, 200, 500) }
}
@key_beside
set key title 'node' left
array shades[8] = [6, 8, 12, 14, 15, 7, 1, 5]
plot for [k = 1:leaders] data using (column('series') == k ? stretch(column('alpha')) : NaN):'place' \
    with linespoints linewidth 1.6 linecolor rgb colours[shades[k]] \
    pointtype marks[shades[k]] pointsize mark title labels[k] noenhanced
