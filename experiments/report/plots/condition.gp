width = 520; height = 480
@canvas
@alpha_axis
set ylabel 'condition number κ_1'
set logscale y
set yrange [0.8:4000]
set key left top
plot (2 - 10**-x) * 10**x linestyle 101 title '(1 + α) / (1 − α)', \
    data using (stretch(column('alpha'))):'of_S' with points pointtype 6 pointsize 1.6 * mark \
        linewidth 1.6 linecolor rgb '#0072B2' title 'I − αS', \
    data using (stretch(column('alpha'))):'of_P' with points pointtype 13 pointsize mark \
        linecolor rgb '#D55E00' title 'I − αP'
