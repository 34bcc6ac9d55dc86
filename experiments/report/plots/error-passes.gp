width = 1080; height = key_height
@canvas
set multiplot
set xlabel 'passes over the links'
set xrange [0:1.03 * most_passes]
set logscale y
set format y '10^{%T}'
bottom = larger(decade_below(least_error), 1e-17)
set yrange [bottom:decade_above(larger(most_error, most_error_bound))]
unset mytics

@left_panel
set ylabel 'true error ‖x − x*‖_1'
plot for [k = 1:count] data using (of(k, 'passes')):(larger(column('error'), bottom)) \
        with linespoints linestyle k, \
    alpha**x linestyle 101

@right_panel
set ylabel 'proven bound'
set key title 'solver (rate)' left
plot for [k = 1:count] data using (of(k, 'passes')):'error_bound' \
        with linespoints linestyle k title name[k] noenhanced, \
    alpha**x linestyle 101 title sprintf('α^k, α = %g', alpha)
unset multiplot
