# What all the figures share.
if (!exists("format")) { format = 'svg' }
data = stem.'.csv'
set encoding utf8
set datafile separator comma
set datafile commentschars ''
set datafile columnheaders
set datafile missing NaN

# The macro canvas opens the output, width by height pixels. A PNG gets twice as many, for print.
terminal(w, h) = format eq 'png' \
    ? sprintf('pngcairo size %d,%d font "Arial,14" fontscale 1.5 linewidth 2', 2*w, 2*h) \
    : sprintf('svg size %d,%d font "Arial,14" linewidth 1.2 background "white"', w, h)
canvas = 'eval "set terminal ".terminal(width, height); set output stem.".".format'
mark = format eq 'png' ? 2.1 : 0.8
set ylabel offset (format eq 'png' ? 0 : 1.5), 0

# Colours from the colour-blind-safe schemes of Okabe and Ito, and of Paul Tol. No sixteen colours
# are distinct to everyone, so each has a mark of its own as well.
array colours[16] = ['#000000', '#882255', '#AA4499', '#CC6677', '#777777', '#0072B2', '#56B4E9', \
    '#D55E00', '#999933', '#332288', '#997700', '#009E73', '#117733', '#E69F00', '#CC79A7', '#44AA99']
array marks[16] = [7, 5, 13, 15, 3, 6, 8, 9, 1, 11, 14, 4, 2, 12, 10, 7]
do for [k = 1:count] {
    set style line k linecolor rgb colours[style[k] % 16 + 1] linewidth 1.6 \
        dashtype style[k] / 16 + 1 pointtype marks[style[k] % 16 + 1] pointsize mark \
        pointinterval spacing[k]
}
set style line 101 linecolor rgb '#555555' linewidth 1.4 dashtype 2
set style line 102 linecolor rgb '#E4E4E4' linewidth 0.8
set border 3 back linecolor rgb '#333333'
set tics nomirror out scale 0.6, 0.3 textcolor rgb '#000000'
set grid back linestyle 102
set key Left reverse samplen 2.2 spacing (format eq 'png' ? 1.15 : 1)

# The value in a column, on the rows of the k-th series.
of(k, key) = column('series') == series[k] ? column(key) : NaN
larger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b
decade_below(x) = 10.0 ** floor(log10(x))
decade_above(x) = 10.0 ** ceil(log10(x) + 1e-9)

# An axis for α that is logarithmic in 1 / (1 - α). A value too near the last gets no label.
if (!exists("alphas")) { alphas = '0.5 0.7 0.85 0.95 0.99 0.999' }
stretch(alpha) = -log10(1 - real(alpha))
leftmost = stretch(word(alphas, 1))
span = stretch(word(alphas, words(alphas))) - leftmost
alpha_axis = 'set xlabel "damping factor α"; set xtics (); last = -span; ' \
    .'set xrange [leftmost - span / 27:leftmost + span * 28 / 27]; ' \
    .'do for [a in alphas] { fits = stretch(a) - last > span * strlen(a) / 40; ' \
    .'set xtics add (a[1:fits * strlen(a)] stretch(a)); last = fits ? stretch(a) : last }'

# An axis for errors and bounds. An error below its floor, such as 0, is drawn at the floor.
floored(error) = larger(error, larger(smaller(least_error, least_error_bound / 10), 1e-17))
error_axis = 'set logscale y; set format y "10^{%T}"; unset mytics; ' \
    .'set yrange [floored(0) / 3:3 * larger(most_error, most_error_bound)]'

# Gnuplot overestimates the width of text, so margins are set here, in pixels.
text_width(characters) = 7.6 * characters
longest = 12
do for [k = 1:count] { longest = larger(longest, strlen(name[k])) }
key_width = 60 + text_width(longest)
key_height = larger(430, 22 * count + 140)
key_beside = 'set rmargin at screen 1 - key_width / width; ' \
    .'set key at screen 1 - key_width / width, graph 1 left top vertical maxcols 1'

# Two panels, with the key beside the second.
panels_width = 880 + key_width
left_panel = 'set lmargin at screen 88 / width; set rmargin at screen 432 / width; unset key'
right_panel = 'set lmargin at screen 530 / width; eval key_beside'
