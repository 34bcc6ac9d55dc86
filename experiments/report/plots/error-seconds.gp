width = panels_width; height = key_height
@canvas
set multiplot
set xlabel 'seconds'
set logscale xy
set format '10^{%T}'
set xrange [smaller(fastest / 3, most_seconds / 70):1.5 * most_seconds]
@error_axis

@left_panel
set ylabel 'true error ‖x − x*‖_1'
plot for [k = 1:count] data using (of(k, 'seconds')):(floored(column('error'))) \
    with linespoints linestyle k

@right_panel
set ylabel 'proven bound'
if (alpha == 1) { set label 'none at α = 1' at graph 0.5, 0.5 center }
plot for [k = 1:count] data using (of(k, 'seconds')):'error_bound' \
        with linespoints linestyle k notitle, \
    for [k = 1:count] keyentry with linespoints linestyle k title name[k] noenhanced, \
    NaN notitle
unset multiplot
