width = 520; height = 480
@canvas
set xlabel 'links in'
set ylabel 'PageRank'
unset key
if (most_in_degree <= 20) {
    set xrange [-0.3:most_in_degree + 0.3]
    set xtics 0, most_in_degree <= 10 ? 1 : 2
    across(links) = links
} else {
    # Logarithmic in 1 + links, which has room for 0.
    across(links) = log10(1 + links)
    set xrange [-0.1:across(most_in_degree) + 0.1]
    set xtics ('0' 0, '1' across(1))
    do for [p = 1:9] { set xtics add (p == 1 ? '10' : sprintf('10^%d', p) across(10.0**p)) }
}
if (most_score > 20 * least_score) {
    set logscale y
    set format y '10^{%T}'
    set yrange [least_score / 1.5:most_score * 1.5]
} else {
    set yrange [0:1.08 * most_score]
}
plot data using (across(column('in_degree'))):'score' with points pointtype 7 \
    pointsize mark * (dots > 1000 ? 0.35 : dots > 30 ? 0.6 : 1.2) \
    linecolor rgb (dots > 30 ? '#70004488' : '#004488')
