width = 700 + text_width(longest); height = 26 * count + 110
@canvas
set xlabel 'passes over the links'
set xrange [0:1.02 * most_final_passes]
set yrange [count + 0.6:0.4]
set ytics () scale 0 noenhanced
do for [k = 1:count] { set ytics add (name[k] k) }
set grid noytics
set lmargin at screen (20 + text_width(longest)) / width
set rmargin at screen 1 - 220 / width
set key above horizontal left
set style fill solid noborder

words_for(step, passes) = passes eq '' ? 'never' \
    : sprintf('%.0f pass%s', real(passes), passes eq '1' ? '' : 'es') \
      .(step eq '' ? '' : ', at step '.step)
plot for [k = 1:count] data using (0):(k):(0):(of(k, 'final_passes')):(k - 0.32):(k + 0.32) \
        with boxxyerror linecolor rgb '#DDDDDD' title (k == 1 ? 'the whole run' : ''), \
    for [k = 1:count] data using (0):(k):(0):(of(k, 'passes')):(k - 0.32):(k + 0.32) \
        with boxxyerror linestyle k notitle, \
    for [k = 1:count] data using (of(k, 'series') * 0 + 1.02 * most_final_passes):(k): \
        (words_for(strcol('iteration'), strcol('passes'))) with labels left offset 1, 0 notitle
