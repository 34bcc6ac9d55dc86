/* Edge lists, CSV and adjacency lists. */
#include "tests/io/suite.h"

#define CHAIN "a>b b>c c"
#define CITIES "New York>Los Angeles Los Angeles>Oslo Oslo"
#define YES                                                                                        \
    { .header = PERRON_HEADER_YES }
#define NO                                                                                         \
    { .header = PERRON_HEADER_NO }
#define SIXTEEN_LINKS                                                                              \
    "0 1\n0 2\n0 3\n0 4\n1 0\n1 2\n1 3\n1 4\n2 0\n2 1\n2 3\n2 4\n3 0\n3 1\n3 2\n3 4\n"

void test_separators(void **state) {
    (void)state;
    static const sample samples[] = {
        {"a b\nb c\n", CHAIN},
        {"a\tb\nb\tc\n", CHAIN},
        {"a,b\nb,c\n", CHAIN},
        {"a;b\nb;c\n", CHAIN},
        {"a|b\nb|c\n", CHAIN},
        {"  a   b \n\tb \t c\t\n", CHAIN},
        {"a , b\nb, c\n", CHAIN},
        {"a,\tb\nb,\tc\n", CHAIN},
        {"a b\nb\tc\n", CHAIN},
        {"a\tb\nb c\n", CHAIN},
        {"a\t\tb\nb\tc\n", CHAIN},
        {"a,b,\nb,c,,\n,,\n\n", CHAIN},
        {"a -> b\nb → c\n", CHAIN},
        {"1 -> 2\n2 -> 3\n", "1>2 2>3 3"},
        {"```csv\na,b\nb,c\n```\n", CHAIN},
        {",2\n2,3\n3,1\n", "!line 1: a link needs two nodes"},
        {"sep=;\na,1;b,2\n", "a,1>b,2 b,2"},
        {"\"a\" \"b\"\n\"b\" \"c\"\n", CHAIN},
        {"\"a\",\"b\"\n\"b\", \"c\"\n", CHAIN},
        {"New York,Los Angeles\nLos Angeles,Oslo\n", CITIES},
        {"New York\tLos Angeles\nLos Angeles\tOslo\n", CITIES},
        {"\"New York\" \"Los Angeles\"\n\"Los Angeles\"\tOslo\n", CITIES},
        {"\"Li, A\" \"Wu, B\"\n\"Wu, B\" \"Li, A\"\n", "Li, A>Wu, B Wu, B>Li, A"},
        {"Li, A\tWu, B\nWu, B\tLi, A\n", "Li, A>Wu, B Wu, B>Li, A"},
        {"\"a,1\",\"say \"\"b\"\"\"\n", "a,1>say \"b\" say \"b\""},
        {"a,\"b\nc\"\na,d\n", "a>b\nc,d b\nc d"},
        {"\"a\nb\",c\n", "a\nb>c c"},
        {"\"a, b\n\nc d\";\"e\nf g\"\n", "a, b\n\nc d>e\nf g e\nf g"},
        {"\"a\nb\" \"c\"\n", "a\nb>c c"},
        {"\" a\nb\" c\n", "!line 1: a quote is not closed"},
        {"a,5\" disk\n", "a>5\" disk 5\" disk"},
        {"\"Heroes\"_(album)\tb\n", "\"Heroes\"_(album)>b b"},
        {"http://a/?x=1,2 http://b/;y\n", "http://a/?x=1,2>http://b/;y http://b/;y"},
        {"Paris,_Texas Oslo\nParis,_Texas Rome,_Ohio\n",
         "Paris,_Texas>Oslo,Rome,_Ohio Oslo Rome,_Ohio"},
        {"Li, A;Wu, B\n", "Li, A>Wu, B Wu, B", .summary = "fields parted at ';'"},
        {"a,1|b\nb,2|c,3\n", "a,1>b b b,2>c,3 c,3"},
        {"a;b \"c d\"\n", "a;b>c d c d"},
        {"1\t2 0.5\n2\t3 2\n", "1>2:0.5 2>3:2 3"},
        {"a,b\nc,\"d\ne,f\n", "!line 2: a quote is not closed"},
        {"a b\nc\n", "!graph.txt, line 2: a link needs two nodes"},
        {"a,b\n,c\n", "!line 2: a link needs two nodes"},
        {"New York,Oslo\nLos Angeles\n", "!line 2: a link needs two nodes"},
        {"a b\nb c d e\n", "!line 2: 4 fields"},
        {"", "!empty"},
        {"# nothing\n\n", "!empty"},
        {0},
    };
    check_samples(samples);
}

void test_line_ends_and_encodings(void **state) {
    (void)state;
    static const sample samples[] = {
        {"a b\r\nb c\r\n", CHAIN},
        {"a b\rb c\r", CHAIN},
        {"a b\r\r\nb c", CHAIN},
        {"\ufeffa b\n\n \t\nb c", CHAIN},
        {"a,b\u00a0\n\ufeffb,c\n", CHAIN},
        {"a\u00a0b\nb\u00a0\u00a0c\n", CHAIN},
        {"a b,c\nc,a\u00a0b\n", "a b>c c>a b"},
        {"a b\r\rc\r", "!line 3"},
        {"\xff\xfe\xe9\0 \0b\0\n\0", "é>b b", .size = 10},
        {"\xfe\xff\0\xe9\0 \0b", "é>b b", .size = 8},
        {"\xe9\0 \0b\0", "é>b b", {.encoding = "UTF-16LE"}, .size = 6},
        {"\xe9 b\n", "é>b b", {.encoding = "windows-1252"}},
        {"\ufeffé b\n", "é>b b", {.encoding = "windows-1252"}},
        {"# Andr\xe9\na b\nb c\n", CHAIN},
        {"a b\nb c\nc \xe9\n", "!line 3: '?' is not UTF-8"},
        {"a b\n\x81 c\n",
         "!line 2: the text is not valid windows-1252",
         {.encoding = "windows-1252"}},
        {"\xff\xfe\xe9\0 \0b", "!cut short", .size = 7},
        {"a b\n", "!unknown encoding", {.encoding = "no-such"}},
        {"a b\nb\0c\n", "!line 2: a zero byte", .size = 8},
        {"PK\3\4\0\0", "!zip", .size = 6},
        {"a\x1b[31m\n", "!'a?[31m'"},
        {0},
    };
    check_samples(samples);
}

void test_comments(void **state) {
    (void)state;
    static const sample samples[] = {
        {"# one\n% two\na b\n  # three\nb c # four\n", CHAIN},
        {"a b\n#b a\nb c\n", CHAIN, .summary = "line 2 read as a comment"},
        {"%EDGES here\n%2024-05 crawl\n1 2\n%23 45\n", "1>2 2"},
        {"%C3%89ire a\n%22b%22 a\n", "%C3%89ire>a a %22b%22>a"},
        {"http://a/#x http://b/#y\n", "http://a/#x>http://b/#y http://b/#y"},
        {"# tags\n#a #b\n#b #c\n#c d\n", "#a>#b #b>#c #c>d d"},
        {"#nodes #links\n3 1\n0 1\n", "0>1 1 2"},
        {"x #b\n#b c\n", "x>#b #b>c c"},
        {"\"#a\",b\n", "#a>b b"},
        {"a %x\n%x b\n", "!line 2: this could be a comment"},
        {"%x b\na %x\n", "!line 1: this could be a comment"},
        {0},
    };
    check_samples(samples);
}

void test_labels(void **state) {
    (void)state;
    static const sample samples[] = {
        {"10 9\n9 100\n", "9>100 10>9 100"},
        {"1 2\n2 4000000000\n4000000000 1\n", "1>2 2>4000000000 4000000000>1"},
        {"7 1\n18446744073709551615 7\n", "1 7>1 18446744073709551615>7"},
        {"18446744073709551617 1\n1 18446744073709551616\n",
         "1>18446744073709551616 18446744073709551616 18446744073709551617>1"},
        {"1,2.0\n2,1.0\n", "1>2 2>1"},
        {"1e+05,7\n7,100000\n", "7>100000 100000>7"},
        {"2.000e+00 1.000e+01\n", "2>10 10"},
        {"1.0 1.1\n1.1 1\n", "1.0>1.1 1.1>1 1"},
        {"1.0 1.00\n1.00 2.0\n", "1.0>1.00 1.00>2.0 2.0"},
        {"1e5 100000\n", "1e5>100000 100000"},
        {"1,2\n2,NA\n", "!line 2: NA is how R writes a missing value"},
        {"ann,bob\nbob,ann\nNA,ann\n", "!line 3: NA is how R"},
        {"\"US\",\"DE\"\n\"DE\",NA\n", "!line 2: NA is how R"},
        {"ZA,NA\nNA,ZA\n", "ZA>NA NA>ZA"},
        {"a,\"NA\"\n\"NA\",a\n", "a>NA NA>a"},
        {"1 2\n2 nan\n", "!'nan' stands for a missing value"},
        {"a,b\n#N/A,b\n", "!'#N/A' stands for a missing value"},
        {"None,Some\n", "None>Some Some"},
        {"(0, 1)\n(1, 2)\n", "!line 1: the brackets"},
        {"(0, 1)\t(1, 2)\n", "(0, 1)>(1, 2) (1, 2)"},
        {"% sym unweighted\n% 2 3 3\n1 2\n2 3\n", "1>2 2>1,3 3>2", .summary = "undirected"},
        {"% asym unweighted\n1 2\n2 3\n", "1>2 2>3 3"},
        {"7 007\n007 2\n", "2 7>007 007>2"},
        {"3 -1\n-1 -20\n", "-20 -1>-20 3>-1"},
        {"9 5\n5 99999999999\n5 a\n", "9>5 5>99999999999,a 99999999999 a"},
        {"e\u0301 a\na \u00e9\n", "é>a a>é"},
        {"北京 Москва\n", "北京>Москва Москва"},
        {SIXTEEN_LINKS "O 1\n", "0>1,2,3,4 1>0,2,3,4 2>0,1,3,4 3>0,1,2,4 4 O>1",
         .summary = "ids are numbers until line 17"},
        {0},
    };
    check_samples(samples);
}

void test_weights(void **state) {
    (void)state;
    static const sample samples[] = {
        {"a b 1.5\nb c 1e3\n", "a>b:1.5 b>c:1000 c", .summary = "weighted"},
        {"a b +2\nb c .5\nc a 1/4\n", "a>b:2 b>c:0.5 c>a:0.25"},
        {"a b 2\na b 3\n", "a>b:5 b", .summary = "1 repeat added"},
        {"a b\na b\n", "a>b b", .summary = "1 repeat merged"},
        {"a b\nb c 2\nc a\n", "a>b b>c:2 c>a", .summary = "2 missing weights taken as 1"},
        {"a;b;1,5\nb;c;1,250\n", "a>b:1.5 b>c:1.25 c"},
        {"a b 0,5\nb c 1,5\n", "a>b:0.5 b>c:1.5 c"},
        {"1 2 0,5\n2 3 1,5\n", "1>2:0.5 2>3:1.5 3"},
        {"a b {'weight': 2.5, 'c': 1}\nb c {}\n", "a>b:2.5 b>c c"},
        {"a b {'weight': np.float64(2.5)}\nb c {'weight': np.int64(3)}\n", "a>b:2.5 b>c:3 c"},
        {"a b -2 x\nb c 3\n", CHAIN, {.weights = "ignore"}},
        {"a b 9 2\nb c 9 3\n", "a>b:2 b>c:3 c", {.weights = "4"}},
        {"a b\n", "!no row has a weight in column '3'", {.weights = "3"}},
        {"a b 1\nb c -2\n", "!line 2: the weight '-2' is negative"},
        {"a b nan\nb c 1\n", "!line 1: the weight 'nan' is not finite"},
        {"1 2 1\n2 3 1e999\n", "!line 2: the weight '1e999' is not finite"},
        {"a b 1e-999\n", "!out of range"},
        {"a b 1\nb c 0x10\n", "!line 2: the weight '0x10' is not a number"},
        {"a,b,\"1,234\"\n", "!mark thousands"},
        {"a;b;1.234\nb;c;1,5\n", "!both commas and points"},
        {0},
    };
    check_samples(samples);
}

void test_column_names(void **state) {
    (void)state;
    static const sample samples[] = {
        {"source,target\na,b\nb,c\n", CHAIN},
        {"FROM TO\na b\nb c\n", CHAIN},
        {"dst;src\nb;a\nc;b\n", CHAIN},
        {"Source URL\tDestination URL\na\tb\nb\tc\n", CHAIN},
        {",Weight,Target,Source\n0,2,b,a\n1,,c,b\n", "a>b:2 b>c c"},
        {"My links\n\nsource,target\na,b\nb,c\n", CHAIN, .summary = "1 line of title skipped"},
        {"\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", CHAIN},
        {"\"V1\" \"V2\"\n\"1\" 7 8\n\"2\" 8 9\n\"4\" 9 7\n", "7>8 8>9 9>7",
         .summary = "row numbers"},
        {"V1 V2\n1 7 8\n2 8 9\n3 9 7\n4 7 9\n", "7>8,9 8>9 9>7"},
        {"\"V1\" \"V2\"\n\"1\" 0 1\n\"2\" 1 0\n", "V1>V2 V2>V1"},
        {",page,link\n0,a,b\n1,b,c\n", CHAIN},
        {",0,1\n0,7,8\n1,8,9\n2,9,7\n", "7>8 8>9 9>7"},
        {",0,1\n2,a,b\n0,b,c\n1,b,c\n", CHAIN},
        {",0,1,2\n0,a,b,2\n", "a>b:2 b"},
        {"0,1\na,b\nb,c\n", CHAIN, .summary = "line 1 read as a header"},
        {"0,1,2\na,b,2\n", "a>b:2 b"},
        {"0,1,2\n0,1,3.0\n", "!line 1: no other weight is written as an integer"},
        {"0,1,2\n0,1,3.0\n", "0>1:3 1", YES},
        {"0,1,2\n1,0,3.0\n", "0>1:2 1>0:3", NO},
        {"0 1 2\n1 0 3.0\n", "0>1:2 1>0:3"},
        {"0,1\n2,3\n3,4\n", "0>1 1 2>3 3>4 4"},
        {"0,1\n7,8\n8,9\n9,7\n", "!line 1: no other line names a node 0"},
        {"0,1\n7,8\n8,9\n9,7\n", "7>8 8>9 9>7", YES},
        {"0,1,2\n7,8,3\n", "7>8:3 8", YES},
        {"0,1\n1,2\n1,3\n1,4\n1,5\n2,1\n2,3\n2,4\n2,5\n3,1\n3,2\n3,4\n3,5\n4,1\n4,2\n4,3\n",
         "!pandas"},
        {"0,1\n1,2\n2,3\n", "0>1 1>2 2>3 3"},
        {"0,1\n1,2\n2,0\n", "0>1 1>2 2>0"},
        {"0,1\n2,3\n4,5\n", "0>1 1 2>3 3 4>5 5"},
        {"0,1,2\n1,0,0.5\n", "0>1:2 1>0:0.5"},
        {",u,v,weight\n0,a,b,2\n", "a>b:2 b"},
        {"My links,\n,\nsource,target\na,b\nb,c\n", CHAIN},
        {"source,target,value\na,b,5\nb,c,6\n", CHAIN, .summary = "column 'value' not used"},
        {"source,target,value\na,b,5\n", "a>b:5 b", {.weights = "Value"}},
        {"x,p,q,n\n0,a,b,2\n", "b>a:2 a", {.columns = "q, P,n"}},
        {"2,a,b\n3,b,c\n", "a>b:2 b>c:3 c", {.columns = "2,3,1"}},
        {"0,a,b\n0,b,c\n", CHAIN, {.columns = "2,3"}},
        {"x,p,q\n0,a,b\n0,b,c\n", CHAIN, {.columns = "2,3", .header = PERRON_HEADER_YES}},
        {"page1,page2\n1,2\n2,3\n", "1>2 2>3 3", .summary = "line 1 read as a header"},
        {"The web graph\n1 2\n2 3\n", "1>2 2>3 3", .summary = "title"},
        {"Page,Links to\nhttp://a,http://b\n", "http://a>http://b http://b"},
        {"v w\n1 2\n", "1>2 2"},
        {"x,w,v\n0,a,b\n", "b>a a", {.columns = "v,w"}},
        {"u v w\na b 2\nb c 3\n", "a>b:2 b>c:3 c"},
        {"Person,Friend\na,b\nb,c\n", "!line 1: no other line names these two nodes"},
        {"Person,Friend\na,b\nb,c\n", CHAIN, YES},
        {"Person,Friend\na,b\nb,c\n", "Person>Friend Friend " CHAIN, NO},
        {"Person Friend\na b\nb c\n", "!line 1: no other line names these two nodes"},
        {"a,b\nc,d\nd,c\n", "a>b b c>d d>c"},
        {"source target\nsource a\n", "!--header yes or --header no"},
        {"source target\nsource a\n", "source>target,a target a", NO},
        {"source,target\na,b\nsource,target\nb,c\n", "!repeat"},
        {"go from\nfrom to\nup go\n", "!--header"},
        {"| source | target |\n|---|---|\n| a | b |\n| b | c |\n", CHAIN},
        {"target,weight\na,1\n", "!names no source and target"},
        {"user,item,time\n1,2,99\n", "!--columns"},
        {"source,target\na,b,c\n", "!line 2: the row has 3 fields"},
        {"source,target\n", "!empty"},
        {"source,target\na,b\n", "!no column 'cost'", {.weights = "cost"}},
        {"a,b\n", "!--columns takes", {.columns = "1"}},
        {"a,b\n", "!a column each", {.columns = "1,1"}},
        {"Source,Target,Type\na,b,Undirected\nb,c,Undirected\n", "a>b b>a,c c>b",
         .summary = "2 links (undirected)"},
        {"Source,Target,Type\na,b,Undirected\nb,c,Directed\nc,d,Undirected\n", "a>b b>a,c c>d d>c"},
        {"Type,Source,Destination,Follow,Target\nHyperlink,a,b,true,_blank\nImage,a,i,true,\n"
         "Hyperlink,a,n,FALSE,\nHyperlink,b,c,true,\n",
         CHAIN, .summary = "2 rows skipped"},
        {"type,source,target,anchor\ninternal,a,b,x\nexternal,b,c,y\n", CHAIN},
        {"Type,From,To,Follow\nImage,a,b,true\n", "!no row is a followed hyperlink"},
        {"Type,Source,Destination\nCSS,a,s\nHyperlink,a,b\nHyperlink,b,c\n", CHAIN},
        {0},
    };
    check_samples(samples);
}

void test_counts(void **state) {
    (void)state;
    static const sample samples[] = {
        {"1 2\n2 3\n3 1\n", "1>2 2>3 3>1"},
        {"1 2\n2 1\n", "1>2 2>1"},
        {"0 0\n", "0>0"},
        {"4 2\n0 1\n1 2\n", "0>1 1>2 2 3", .summary = "line 1 read as a header"},
        {"3 4\n1 2\n1 3\n2 3\n3 1\n", "1>2,3 2>3 3>1"},
        {"3 3\n0 1\n1 2\n2 0\n", "0>1 1>2 2>0"},
        {"3 2\n2 1\n1 3\n", "!line 1: this could be the counts of nodes and links, or a link from "
                            "3 to 2; say --header"},
        {"3 2 # nodes, links\n2 1\n1 3\n", "1>3 2>1 3"},
        {"3 2\n2 1\n1 3\n", "1>3 2>1 3", YES},
        {"3 2\n2 1\n1 3\n", "1>3 2>1 3>2", NO},
        {"3 2\n2 1 5\n1 3 6\n", "1>3:6 2>1:5 3"},
        {"4 4 3\n0 1 5\n1 2 1\n2 0 1\n", "0>1:5 1>2 2>0 3"},
        {"3 2\na b\nb c\n", CHAIN},
        {"1 2\na b\n", "1>2 2 a>b b"},
        {"3 2\n0 1 5\n1 2 6\n", "0>1:5 1>2:6 2"},
        {"3 0\n", "1 2 3", YES},
        {"4 5\n3 4\n2 3\n1 2\n", "1>2 2>3 3>4 4>5 5"},
        {"10 20\n1 2\n", "1>2 2 10>20 20", .summary = "line 1 read as a link"},
        {"4 7\n0 1\n1 2\n2 3\n3 0\n", "!promises 7 links, but 4 follow"},
        {"4 5\n0 1\n1 2\n2 3\n3 0\n", "!promises 5 links, but 4 follow"},
        {"3 6\n1 2\n2 3\n3 4\n4 1\n1 3\n2 4\n", "!promises 3 nodes"},
        {"3 1\n1 2\n2 0\n", "0 1>2 2>0 3>1"},
        {"5 3\n2 5\n1 5\n", "1>5 2>5 3 5>3"},
        {"4 0\n1 4\n", "0 1>4 4>0"},
        {"3 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", "1>2,3 2>3 3>4,5 4>1 5"},
        {"4000000000 2\n1 2\n2 1\n", "1>2 2>1 4000000000>2"},
        {"5 17\n" SIXTEEN_LINKS, "!line 1: as a header this promises 17 links, but 16 follow"},
        {"4 16\n" SIXTEEN_LINKS, "!line 1: as a header this promises 4 nodes"},
        {"3 5\n1 2\n", "!promises 5 links, but 1 follow", YES},
        {"3 3\n1 2\n2 3\n3 4\n", "!out of range", YES},
        {"2 1\n10 20\n", "10>20 20", YES},
        {"3 2\n1 http://a/ \n2 two words\n3 c\n1 2\n2 1\n",
         "http://a/>two words two words>http://a/ c"},
        {"3 2\n1 a\n2 b\n3 c\n1 2\n2 4\n", "!line 6: the index 4 is out of range"},
        {"3 2\n1 a\n2 b\n3 c\n1 2\n", "!promises 2 links"},
        {0},
    };
    check_samples(samples);
}

void test_adjacency(void **state) {
    (void)state;
    static const sample samples[] = {
        {"a b c\nb c\nd\n", "a>b,c b>c c d", .name = "g.adjlist"},
        {"3 1 2\n9\n1\n", "1 2 3>1,2 9", .name = "G.ADJLIST"},
        {"7 9999999999 x\n", "7>9999999999,x 9999999999 x", .name = "g.adjlist"},
        {"a: b, c\nb: c\nc:\n", "a>b,c b>c c", {.input = PERRON_INPUT_ADJACENCY}},
        {"a -> b c\nb : c\n", "a>b,c b>c c", .name = "g.adjlist"},
        {"a,b,c\nb,c,\nd,,\n", "a>b,c b>c c d", .name = "g.adjlist"},

        {"a,b,c\nb\nc\nd\n", "a>b,c b c d", .name = "g.adjlist"},
        {"a 1\nb {}\nb 0\n", "!line 2: attributes are no targets", .name = "g.adjlist"},
        {"# a\nb 1\n# b\nc 2\n", "!.lgl files are not read", .name = "g.lgl"},
        {"1 2 3 4\n2 3\n", "!--input adjacency"},
        {"a b\n", "!--columns does not apply", {.columns = "1,2"}, "g.adjlist"},
        {0},
    };
    check_samples(samples);
}
