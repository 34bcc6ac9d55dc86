width = 520; height = 480
@canvas
set size square
set xlabel 'column j: the source'
set ylabel 'row i: the target'
set xrange [0.5:nodes + 0.5]
set yrange [nodes + 0.5:0.5]
set border 15 front
unset grid
unset key
if (nodes <= 12) { set xtics 1; set ytics 1 }
if (nodes > 5000) { set format '%.0s%c' }
set style fill solid noborder

# Few entries get a gap between them, and many get a little more than their size.
half = block * (nodes <= 12 ? 0.3 : nodes <= 60 ? 0.45 : block == 1 ? larger(0.5, nodes / 600) : 0.52)
centre(key) = column(key) + (block - 1) / 2
if (block == 1) {
    plot data using (centre('column')):(centre('row')):(half):(half) \
        with boxxyerror linecolor rgb '#004488'
} else {
    set palette defined (0 '#9ECAE1', 1 '#2171B5', 2 '#08183F')
    set logscale cb
    set cbrange [1:decade_above(most_links)]
    set format cb '10^{%T}'
    set cblabel 'links in the block'
    plot data using (centre('column')):(centre('row')):(half):(half):'links' \
        with boxxyerror linecolor palette
}
