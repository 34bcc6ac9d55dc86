/* Pajek, GML and GraphML; and the inputs that fuzzing has turned up. */
#include "tests/io/suite.h"

#define GRAPHML(keys, graph) "<graphml>" keys "<graph " graph "</graph></graphml>"

void test_pajek(void **state) {
    (void)state;
    static const sample samples[] = {
        {"*Vertices 3\n1 \"a x\" 0.1 0.2\n3 c\n*Arcs\n1 2 2 c Blue\n2 3 c Red\n", "a x>2:2 2>c c"},
        {"% note\n*Network n\n*vertices 3\n*edges\n1 2\n2 3\n", "1>2 2>1,3 3>2",
         .summary = "2 links (undirected)"},
        {"*Vertices 4\n*Arcs\n1 2\n*Edges\n2 3\n3 4\n", "1>2 2>3 3>2,4 4>3"},
        {"*Vertices 4\n*Edges\n2 3\n3 4\n*Arcs\n1 2\n1 3\n", "1>2,3 2>3 3>2,4 4>3"},
        {"*Vertices 3\n*Arcslist\n1 2 3\n*Edgeslist\n2 3\n", "1>2,3 2>3 3>2"},
        {"*Vertices 2\n*Matrix\n0 2\n1 0\n", "1>2:2 2>1"},
        {"*Vertices 2\n*Arcs\n1 2\n*Partition p\n*Vertices 2\n1\n2\n", "1>2 2",
         .summary = "*Partition skipped"},
        {"*Vertices 2\n*Arcs\n1 3\n", "!line 3: the index 3 is out of range"},
        {"*Vertices 2\n*Arcs\n1 2 -1\n", "!negative"},
        {"*Vertices 2\n*Matrix\n0 1\n", "!not square"},
        {"*Vertices 2\n*Arcs\n*Network b\n", "!second network"},
        {"*Vertices 3000000000\n", "!limit"},
        {"1 2\n", "!*Vertices", .name = "g.net"},
        {0},
    };
    check_samples(samples);
}

void test_gml(void **state) {
    (void)state;
    static const sample samples[] = {
        {"graph [ directed 1 node [ id 7 label \"a &amp; b\" ] node [ id 3 ]\n"
         "edge [ source 7 target 3 weight 2 ] edge [ source 3 target 7 ] ]",
         "a & b>3:2 3>a & b"},
        {"Creator \"x\"\r\ngraph\r\n[ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 value 3 "
         "] ]",
         "1>2:3 2>1:3"},
        {"graph [ directed 1 node [ id 1 ] edge [ source 1 target 1 weight 2 cost 5 ] ]",
         "1>1:5",
         {.weights = "cost"}},
        {"graph [ node [ id 1 label \"caf&#233; &#0; &#\" ] ]", "café &#0; &#"},
        {"graph [ node [ id 1 ] edge [ source 1 target 1 ] ]", "!'cost'", {.weights = "cost"}},
        {"graph [ node [ id 1 ] edge [ source 1 target 1 weight -2 ] ]", "!negative"},
        {"graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", "!line 2"},
        {"graph [ directed 1 node [ id 1 ] edge [ source 1 target 1 weight 5.E-01 ] ]", "1>1:0.5"},
        {"graph [ directed 1 node [ id 1 ] edge [ source 1 target 1 Weight 5. ] ]", "1>1:5"},
        {"graph [ node [ id 1 ] edge [ source 1 target 1 weight NAN ] ]", "!'NAN' is not finite"},
        {"# 5\" nan\ngraph [ node [ id 1 size NaN label \"x nan 1.E2 # \" ] ]", "x nan 1.E2 # "},
        {"graph [ Creator Gephi node [ id \"x y\" graphics [ id 5 fill \"]\" ] ] node [ id z ]\n"
         "edge [ id 0 source z target \"x y\" directed 1 ] edge [ source z target z directed 0 ] ]",
         "x y z>x y,z"},
        {"graph [ edge [ source 2 target 1 ] node [ id 1 ] node [ id 2 ] directed 1 ]", "2>1 1"},
        {"graph [ directed 1 node [ id 1 ] node [ id 2 ] node [ id 4 ] node [ id 3 ]\n"
         "edge [ source 3 target 2 ] edge [ source 1 target 4 ] ]",
         "1>4 2 4 3>2"},
        {"graph [ node [ id 1 ] node [ label \"x\" ] edge [ source 1.0 target 1.0 ] ]", "1>1 x"},
        {"graph [ node [ id 1 ] edge [ source 1 target 1 weight 2 value 3 ]\n"
         "edge [ source 1 target 1 value 4 ] ]",
         "!line 2: this edge's weight would be its 'value'"},
        {"graph [ node [ id 1 ] ]\ngraph [ node [ id 2 ] ]", "!line 2: a second graph"},
        {"graph [ node [ id 1 label \"a\nb\" ]\nnode [ id 1 ] ]", "!line 3: two nodes"},
        {"graph [ node [ id 1 ] edge [ source 1 ] ]", "!'target' is missing"},
        {"graph [\u00a0node\u00a0[ id\u00a01\u00a0] ]", "1"},
        {"graph [ node [ id 1 2 ] ]", "!'2' stands where a key should"},
        {"graph [ node [ id \"1 ] ]", "!a quote is not closed"},
        {"1 2\n", "!key", .name = "g.gml"},
        {"graph [\nnode [ id 1 ", "!unexpected end of file"},
        {0},
    };
    check_samples(samples);
}

void test_graphml(void **state) {
    (void)state;
    static const sample samples[] = {
        {GRAPHML("", "edgedefault='directed'><node id='9'/><node id='2'/>"
                     "<edge source='9' target='2'/>"),
         "9>2 2"},
        {GRAPHML("<key id='w' for='edge' attr.name='weight'><default>4</default></key>"
                 "<key id='n' for='node' attr.name='name'/>",
                 "edgedefault='undirected'><node id='a'><data key='n'>\n x &lt; y\n</data></node>"
                 "<edge source='a' target='b'/>"
                 "<edge source='b' target='c'><data key='w'> 2 </data></edge>"),
         "x < y>b:4 b>x < y:4,c:2 c>b:2"},
        {GRAPHML("", "edgedefault='directed'><edge source='a' target='b'/>"
                     "<edge source='b' target='c' directed='false'/>"),
         "a>b b>c c>b"},
        {GRAPHML("",
                 "><node id='g'><graph><node id='a'/><edge source='a' target='g'/></graph></node>"),
         "g a>g"},
        {"<?xml version='1.0' encoding='ISO-8859-1'?>" GRAPHML("", "><node id='\xe9'/>"), "é"},
        {"<?xml version='1.0' encoding='UTF-16'?>" GRAPHML("", "><node id='\xe9'/>"),
         "é",
         {.encoding = "latin1"}},
        {"<!DOCTYPE graphml [<!ENTITY e SYSTEM 'other.txt'>]>" GRAPHML(
             "<key id='label'/>", "><node id='a'><data key='label'>&e;</data></node>"),
         "!entities"},
        {GRAPHML("", ">\n<edge source='a'/>"), "!line 2: the attribute 'target' is missing"},
        {GRAPHML("", "><node id='a&amp;&#233;'/>"), "a&é"},
        {"<!DOCTYPE graphml SYSTEM 'graphml.dtd'>" GRAPHML("", "><node id='a'/>"), "a"},
        {"<!DOCTYPE graphml SYSTEM 'graphml.dtd'>" GRAPHML("", "><node id='a&e;'/>"), "!'e'"},
        {GRAPHML("", "><node id='n1'/><node id='n2'/><node id='2'/><node id='n3'/><node id='n02'/>"
                     "<edge source='n2' target='2'/><edge source='n3' target='n1'/>"
                     "<edge source='n02' target='n0'/>"),
         "n1 n2>2 2 n3>n1 n02>n0 n0"},
        {GRAPHML("", "><hyperedge/>"), "!hyperedge"},
        {GRAPHML("", "></graph><graph>"), "!second graph"},
        {"<graphml>\n<graph><node id='a'/>", "!not valid XML"},
        {"<?xml version='1.0'?><gexf/>", "!not <graphml>"},
        {0},
    };
    check_samples(samples);
}

void test_fuzzer_findings(void **state) {
    (void)state;
    static const sample samples[] = {
        /* A line with an open quote was used after the search for its end. */
        {"Neo \ncafé\thome\nsh \"S.56\n", "!a quote is not closed", {.input = PERRON_INPUT_PAJEK}},
        /* A blank first line was used after the window had moved. */
        {" \n\x93\n", "!not valid UTF-8", {.input = PERRON_INPUT_MTX, .encoding = "UTF-8"}},
        {0},
    };
    check_samples(samples);
}
