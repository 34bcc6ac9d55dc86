width = 520; height = 480
@canvas
set size ratio -1
set xlabel 'real part'
set ylabel 'imaginary part'
set xrange [-1.1:1.1]
set yrange [-1.1:1.1]
set xtics 0.5
set ytics 0.5
set key above maxrows 2
set parametric
set trange [0:2 * pi]
set samples 360
part(role) = strcol('role') eq role ? column('real') : NaN
plot alpha * cos(t), alpha * sin(t) linestyle 101 title sprintf('|λ| = α = %g', alpha), \
    data using (part('other')):'imaginary' with points pointtype 7 \
        pointsize mark * (dots > 50 ? 0.55 : 0.9) linecolor rgb '#40004488' title 'other λ', \
    data using (part('first')):'imaginary' with points pointtype 5 pointsize mark \
        linecolor rgb '#000000' title 'λ_1 = 1', \
    data using (part('second')):'imaginary' with points pointtype 13 pointsize 1.4 * mark \
        linecolor rgb '#D55E00' title (exists('second') ? sprintf('|λ_2| = %.4g', second) : '')
