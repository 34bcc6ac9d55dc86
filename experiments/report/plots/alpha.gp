width = panels_width; height = key_height
@canvas
set multiplot
@alpha_axis
set logscale y
set format y '10^{%T}'

@left_panel
set ylabel 'passes over the links'
set yrange [decade_below(least_passes) / 1.3:decade_above(most_passes)]
plot for [k = 1:count] data using (stretch(of(k, 'alpha'))):'passes' with linespoints linestyle k

@right_panel
set ylabel 'seconds'
set yrange [decade_below(least_seconds):decade_above(most_seconds)]
plot for [k = 1:count] data using (stretch(of(k, 'alpha'))):'seconds' \
    with linespoints linestyle k title name[k] noenhanced
unset multiplot
