width = panels_width; height = key_height
@canvas
set multiplot
set xlabel 'passes over the links'
set xrange [0:1.03 * smaller(most_passes, reach)]
@error_axis

@left_panel
set ylabel 'true error ‖x − x*‖_1'
plot for [k = 1:count] data using (of(k, 'passes')):(floored(column('error'))) \
        with linespoints linestyle k, \
    alpha**x linestyle 101

@right_panel
set ylabel 'proven bound'
if (alpha == 1) { set label 'none at α = 1' at graph 0.5, 0.5 center }
set key title 'solver (rate)' left
plot for [k = 1:count] data using (of(k, 'passes')):'error_bound' \
        with linespoints linestyle k notitle, \
    for [k = 1:count] keyentry with linespoints linestyle k title name[k] noenhanced, \
    alpha**x linestyle 101 title sprintf('α^k, α = %g', alpha)
unset multiplot
