package tokens_test

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

// A language is an oracle, some members, and what the lexer should make of them.
type language struct {
	name  string
	valid func(string) bool
	seeds []string
	// cuts holds texts, each with its tokens. Names are bare, and the other kinds are marked: see [lab.dump].
	cuts [][2]string
	// classes holds a text with a token between « and », and then words that its class has, or lacks if they start with ¬.
	// With no words, the token has no class.
	classes [][]string
	// sparse is set if some class has few of the characters that it might, so that each is asked about.
	sparse bool
}

func matches(pattern string) func(string) bool {
	return regexp.MustCompile(`^(?:` + pattern + `)$`).MatchString
}

func parses[T any](parse func(string) (T, error)) func(string) bool {
	return func(text string) bool {
		_, err := parse(text)
		return err == nil
	}
}

func timeIn(layout string) func(string) bool {
	return func(text string) bool {
		t, err := time.Parse(layout, text)
		return err == nil && t.Format(layout) == text
	}
}

func isXML(text string) bool {
	for d := xml.NewDecoder(strings.NewReader(text)); ; {
		if _, err := d.Token(); err != nil {
			return errors.Is(err, io.EOF) && strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">")
		}
	}
}

func isCSV(fields int) func(string) bool {
	return parses(func(text string) ([][]string, error) {
		r := csv.NewReader(strings.NewReader(text))
		r.FieldsPerRecord = fields
		return r.ReadAll()
	})
}

const (
	sum    = `T(?: *[-+*] *T)*`
	escape = `\\["\\nt]`
)

var languages = []language{
	{
		name: "json", valid: func(text string) bool { return json.Valid([]byte(text)) },
		seeds: []string{`{"a":[1,-2.5,true]}`, `"café \"x\""`, `[null, 3e8]`},
		cuts:  [][2]string{{`{"a\"":-1.5e+3}`, `{ ‹"a\""› : - #1.5e+3 }`}},
		classes: [][]string{
			{`[«"a"»]`, `""`, `"\u00e9\t\/"`, `"é <&>"`, `¬"\q"`, `¬"\"`, "¬\"\t\"", "¬\"\n\"", `¬"\x41"`},
			{`[«2.5»]`, "0", "10E-3", "¬01", "¬1.", "¬01.5"},
			{`[«true»]`},
		},
	},
	{
		name: "xml", valid: isXML,
		seeds: []string{
			`<p>it's 5 o'clock; "now" &amp; then</p>`, `<p id="a">b<br/>c, d<!-- note --> e</p>`,
			"<p k='v'>\n  two\n  lines\n</p>",
		},
		cuts: [][2]string{
			{`<p a="1">it's <b>Bob's</b> x &lt; y</p>`, `< p a = ‹"1"› > ⟦it's⟧ < b > ⟦Bob's⟧ < / b > ⟦x &lt; y⟧ < / p >`},
			{"<p>\n a\n b <!-- c --> d\n</p>", "< p > ⟦a\n b⟧ ⟦d⟧ < / p >"},
		},
		classes: [][]string{
			{`<p>«a»</p>`, "", " ", `"1" > (0`, "&quot;", "a\nb", "¬<", "¬a & b", "¬&bad;"},
			{`<p k=«"v"»/>`, `"it's &gt;"`, `"\"`, `¬"<"`, `¬"&"`},
		},
	},
	{
		name: "ini", valid: matches(`(?:(?:\[[^]\n]+\]|[a-z]+ *=[^\n]*|;[^\n]*|)(?:\n|$))*`),
		seeds: []string{"[main page]\nkey = one, two\n; note\n", "[b]\npath=/usr/bin\nq = it's\n", "[c]\nz=1\n; last"},
		cuts: [][2]string{
			{"[a.b]\nk = x = [1] ; y \nm =\nn=2", "[ ⟦a.b⟧ ] k = ⟦x = [1] ; y⟧ m = n = ⟦2⟧"},
			{"k=1\n; end", "k = ⟦1⟧ ⟦; end⟧"},
		},
		classes: [][]string{
			{"k = «v»\n", "", "a]=[b", `C:\`, "¬a\nb"},
			{"[«t»]\n", "a b.c", "¬", "¬a]b"},
			{"k=1\n«; last»", ";", "; any (thing", "¬x"},
		},
	},
	{
		name: "csv", valid: isCSV(3),
		seeds: []string{"name,city,n\r\nAnn Lee,\"Rome, \"\"IT\"\"\",1\r\n", "a-b,,3.5\r\nx,\"two\r\nlines\",z\r\n"},
		cuts:  [][2]string{{"a b,\"c,\"\"d\",-1\r\n", `⟦a b⟧ , ‹"c,""d"› , ⟦-1⟧`}},
		classes: [][]string{
			{"a,«b»,c\r\n", "", "x (y", "¬x,y", `¬x"y`},
			{"a,«\"b\"»,c\r\n", `""""`, "\"a,\r\nb\"", `"\"`, `¬"""`},
		},
	},
	{
		name: "ragged csv", valid: isCSV(-1), seeds: []string{"a,b,c\n1,x y\n", "\"a,b\",c\nd,\"e\"\n"},
		cuts: [][2]string{{"a,b c,\"d\"\ne\n", `⟦a⟧ , ⟦b c⟧ , ‹"d"› ⟦e⟧`}},
	},
	{
		name: "declarations", valid: matches(`version="1"(?: (?:fixed-key|x[a-z-]*)="[^"]*"| id="[\w.]+")*`),
		seeds:   []string{`version="1" fixed-key="a" xy-z="b"`, `version="1" id="a.b"`},
		classes: [][]string{{`version=«"1"»`}, {`version="1" id=«"a"»`, `"A_1.b"`, `¬"a b"`, `¬"a-b"`}},
		cuts:    [][2]string{{`version="1" x-y="a b"`, `version = ‹"1"› x-y = ‹"a b"›`}},
	},
	{
		name: "log", valid: matches(`(?:[0-2]\d:[0-5]\d [a-z]+: [^\n]+\n)+`),
		seeds: []string{"12:30 disk: no space (sda)\n", "09:05 net: up\n10:00 cron: ran job 7\n"},
		cuts:  [][2]string{{"11:11 a: b: c\n", "#11 : #11 a : ⟦b: c⟧"}},
	},
	{
		name: "prefixes", valid: parses(netip.ParsePrefix),
		seeds: []string{"10.0.0.0/8", "192.168.1.0/24", "2001:db8::/32", "fe80::1a:7/64"},
		cuts:  [][2]string{{"fe80:12ab::c/9", "#fe80 : #12ab :: #c / #9"}, {"1.2.3.4/5", "#1 . #2 . #3 . #4 / #5"}},
		classes: [][]string{
			{"10.«7».0.0/8", "0", "99", "255", "¬256", "¬01", "¬a"},
			{"10.0.0.0/«8»", "0", "32", "¬33"},
			{"::/«8»", "128", "¬129"},
			{"«2001»::/8", "f", "00aF", "¬12345", "¬g"},
		},
	},
	{
		name: "dates", valid: timeIn("2006-01-02T15:04:05.000"),
		seeds: []string{"2024-01-31T23:59:07.250", "1987-11-05T00:10:45.001"},
		classes: [][]string{
			{"2024-«11»-05T00:10:45.001", "01", "12", "¬00", "¬13", "¬1"},
			{"2024-02-«05»T00:10:45.001", "29", "¬30"},
			{"2024-02-05T«00»:10:45.001", "23", "¬24"},
			{"2024-02-05T00:10:«45.001»", "59.999", "¬60.000", "¬45", "¬45.1"},
			{"2024-02-05«T»00:10:45.001"},
		},
	},
	{
		name: "compact dates", valid: matches(`\d{4}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])`),
		seeds:   []string{"20240131", "19871005", "20360708"},
		classes: [][]string{{"«20240131»", "19990101", "¬20241301", "¬20240132"}},
	},
	{
		name: "statuses", valid: matches(`code [1-5]\d\d port (?:80|443) level (?:[2-9]|[12]\d|3[0-6]) in [A-Z]{2}`),
		seeds: []string{"code 404 port 80 level 5 in IT"},
		classes: [][]string{
			{"code «404» port 80 level 5 in IT", "100", "599", "¬099", "¬600"},
			{"code 404 port «80» level 5 in IT"},
			{"code 404 port 80 level «5» in IT", "2", "36", "¬1", "¬37"},
			{"code 404 port 80 level 5 in «IT»", "ZA", "¬Z", "¬ZAF", "¬it"},
		},
	},
	{
		name: "styles",
		valid: matches(`(?:[a-z][a-z-]*: (?:#(?:[0-9a-f]{3}){1,2}|\d+px|0x[0-9A-F]+|0b[01]+);|` +
			`\s|/\*(?:[^*]|\*+[^*/])*\*+/)*`),
		seeds: []string{"line-color: #12ab3f; /* a * b\n */ top: 10px;", "x: #fff; y: 0x1F; z: 0b101;"},
		cuts: [][2]string{{"a-b: #123; /** c **/ d: 1px; e: #bad;",
			"a-b : # #123 ; d : #1 px ; e : # #bad ;"}},
		classes: [][]string{
			{"a: #«123»;", "fff", "00ff00", "¬ffff", "¬FFF"},
			{"«a»: 1px;", "max-age", "b-", "¬-b", "¬B"},
			{"a: «0x1F»;", "0xABC012", "¬0xa", "¬0x"},
			{"a: «0b1»;", "0b0110", "¬0b2"},
		},
	},
	{
		name: "sums", valid: matches(strings.ReplaceAll(sum, "T", `-*(?:[a-z]+|\d+|\([a-z]+\))`)),
		seeds: []string{"width-left", "a-b-3 * (count)", "x-y+jump"},
		cuts:  [][2]string{{"a-b", "a - b"}},
	},
	{
		name: "minus as an operator", valid: matches(`total is (?:- ?)*\d+`), seeds: []string{"total is 12"},
		classes: [][]string{{"total is «1»", "0", "¬-1"}},
	},
	{
		name: "lists", valid: matches(`\((?:[a-z][a-z?-]* ?)*\)`),
		seeds: []string{"(is-empty? queue)", "(for-each job done?)"},
		cuts:  [][2]string{{"(a-b? c)", "( a-b? c )"}},
	},
	{
		name: "addresses", valid: matches(`[a-z]+(?:-+[a-z]+)*(?:/(?:\w|%[0-9a-fA-F]{2})+)*`),
		seeds: []string{"my-host/big%20file", "web/x"},
		cuts:  [][2]string{{"a-b/%41b%20c", "a-b / %41b%20c"}},
		classes: [][]string{
			{"«a»/b", "x--y", "¬x-", "¬x%20"},
			{"a/«b»", "%2Fx", "A_9", "¬x%2", "¬x-y"},
		},
	},
	{
		name: "queries", valid: matches(`(?i:select) '(?:[^']|'')*'(?: (?i:from) [a-z]+)? ?(?:--[^\n]*)?`),
		seeds: []string{"SELECT 'it''s' FROM books", "SELECT 'b' -- why"},
		cuts:  [][2]string{{`select 'a''\' -- b`, `select ‹'a''\'› ⟦-- b⟧`}},
		classes: [][]string{
			{"«SELECT» 'a'", "select", "SeLeCt", "¬selects"},
			{"SELECT «'a'»", "''''", `'\'`, "'\n'", "¬'''"},
		},
	},
	{
		name:  "scripts",
		valid: matches(`(?:[\pL]+ = (?:"""(?:"{0,2}(?:[^"\\]|` + escape + `))*"""|"(?:[^"\\\n]|` + escape + `)*")\n)*`),
		seeds: []string{"größe = \"plain\"\n", "doc = \"\"\"say \"hi\"\nnow\"\"\"\n"},
		cuts:  [][2]string{{"é = \"\"\"a\"\n\"b\"\"\"\n", "é = ‹\"\"\"a\"\n\"b\"\"\"›"}, {"größe = \"\"\n", `größe = ‹""›`}},
		classes: [][]string{
			{"a = «\"b\"»\n", `"\n\"ö"`, `¬"\r"`, "¬\"\n\""},
			{"a = «\"\"\"b\"\"\"»\n", "\"\"\"a\"\"b\n\"\"\"", `¬"""a"""b"""`},
			{"«a» = \"\"\n", "öß", "¬a1"},
		},
	},
	{
		name: "unseen numbers", seeds: []string{"any 12 whole 3 release 45 offset 6"},
		valid: matches(`any -?\d+(?:\.\d+)?(?:e\d+)? whole \d+ release \d+(?:\.\d+)* offset (?:0|-?[1-9]\d*)`),
		classes: [][]string{
			{"any «1» whole 3 release 4 offset 6", "-0", "0.0", "-12.50e3", "¬1.", "¬--1"},
			{"any 1 whole «3» release 4 offset 6", "0", "¬-1", "¬0.0"},
			{"any 1 whole 3 release «4» offset 6", "0", "¬0.0"},
			{"any 1 whole 3 release 4 offset «6»", "0", "-70", "¬-0"},
		},
	},
	{
		name: "strings of letters", sparse: true,
		valid: matches(`(?:(?:"[a-z]*"|'[A-Z ]+');)+`), seeds: []string{`"ab";'NEW YORK';"c";`},
		cuts: [][2]string{{`"";'A B';`, `‹""› ; ‹'A B'› ;`}},
		classes: [][]string{
			{`«"a"»;`, `""`, `"longer"`, `¬"A"`, `¬"a b"`, `¬"a1"`},
			{`«'A'»;`, `' '`, `'X Y Z'`, `¬''`, `¬'a'`},
		},
	},
	{
		name: "structure in quotes", valid: matches(`use "[a-z]+(?:\.[a-z]+)*"(?: as '[a-z][a-z0-9]*')?`),
		seeds: []string{`use "net.mail" as 'post'`},
		cuts:  [][2]string{{`use "a.b" as 'c'`, `use " a . b " as ' c '`}},
	},
	{
		name: "quotes that do not pair", valid: matches(`\((?:'?[a-z]+ ?)*\)`), seeds: []string{"(join 'left 'right)"},
		cuts: [][2]string{{"('a 'b)", "( ' a ' b )"}},
	},
	{
		name:  "characters",
		valid: matches(`(?:[a-z]+ = (?:'(?:[^'\\\n]|\\['\\nt0]|\\x[0-9a-fA-F]{2})'|"[^"\n]*");)+`),
		seeds: []string{`first = 'a';text = "it's";`, `quote = '"';end = '\0';other = '\'';`},
		cuts:  [][2]string{{`c = ';';d = '\\';`, `c = ‹';'› ; d = ‹'\\'› ;`}},
		classes: [][]string{
			{`c = «'a'»;`, `'Z'`, `' '`, `'('`, `'é'`, `'\n'`, `'\x1f'`, `¬''`, `¬'ab'`, `¬'''`, `¬'\'`, `¬'\q'`},
		},
	},
	{
		name: "escapes", sparse: true,
		valid: matches(`(?:[a-z]+|\\[dsw.*\\]|[.*])+`), seeds: []string{`item\d*`, `\wfoo\.bar`},
		cuts:    [][2]string{{`\sab\\c\*`, `⟨\s⟩ ab ⟨\\⟩ c ⟨\*⟩`}},
		classes: [][]string{{`a«\d»`, `\s`, `\w`, `\.`, `\\`, `¬\q`, `¬\(`}},
	},
	{
		name: "commands", valid: matches(`(?:\\(?:alpha|beta)|[ +]|\d)+`), seeds: []string{`\alpha + 2\beta`},
		cuts: [][2]string{{`\beta+\alpha`, `\ beta + \ alpha`}},
	},
	{
		name: "few letters", valid: matches(`(?:a+b+[;,.])+`), seeds: []string{"aabb;ab,", "abb."},
		cuts: [][2]string{{"aab;", "a a b ;"}}, classes: [][]string{{"«a»b;"}},
	},
}

// A lab is the lexer of a language, with a count of its queries.
type lab struct {
	*tokens.Lexer
	alphabet *word.Alphabet
	valid    func(string) bool
	queries  int
}

// newLab gives the lexer the symbols of the seeds and of more.
func newLab(lang language, more string) *lab {
	var names []string
	for _, text := range append([]string{more}, lang.seeds...) {
		names = slices.AppendSeq(names, word.Graphemes(text))
	}
	l := &lab{alphabet: word.NewAlphabet(names...), valid: lang.valid}
	var seeds []word.Word
	for _, text := range lang.seeds {
		seeds = append(seeds, l.word(text))
	}
	l.Lexer = tokens.New(l.alphabet, seeds, l.ask)
	return l
}

var ascii = func() string {
	text := "\t\né"
	for r := ' '; r <= '~'; r++ {
		text += string(r)
	}
	return text
}()

func (l *lab) word(text string) word.Word {
	return l.alphabet.Word(slices.Collect(word.Graphemes(text))...)
}

func (l *lab) text(w word.Word) string { return strings.Join(l.alphabet.Spell(w), "") }

func (l *lab) ask(w word.Word) bool {
	l.queries++
	return l.valid(l.text(w))
}

func (l *lab) dump(text string) string {
	marks := map[tokens.Kind][2]string{
		tokens.Number: {"#"}, tokens.Quoted: {"‹", "›"}, tokens.Text: {"⟦", "⟧"}, tokens.Escape: {"⟨", "⟩"},
	}
	w := l.word(text)
	cut := l.Cut(w)
	var out []string
	for _, t := range cut[1 : len(cut)-1] {
		out = append(out, marks[t.Kind][0]+l.text(w[t.From:t.To])+marks[t.Kind][1])
	}
	return strings.Join(out, " ")
}

// widen returns the class of a token of w, and the test of its place.
func (l *lab) widen(w word.Word, t tokens.Token) (*tokens.Class, tokens.Test) {
	fits := func(text word.Word) bool { return l.ask(slices.Concat(w[:t.From], text, w[t.To:])) }
	return l.Widen(t.Kind, w[t.From:t.To], fits), fits
}

// marked returns the class of the token between « and ».
func (l *lab) marked(t *testing.T, text string) *tokens.Class {
	t.Helper()
	before, rest, _ := strings.Cut(text, "«")
	token, after, _ := strings.Cut(rest, "»")
	w, from := l.word(before+token+after), len(l.word(before))
	for _, x := range l.Cut(w) {
		if x.From == from && x.To == from+len(l.word(token)) {
			c, _ := l.widen(w, x)
			return c
		}
	}
	t.Fatalf("%q is cut as %s", text, l.dump(before+token+after))
	return nil
}

func eachLanguage(t *testing.T, test func(*testing.T, language, *lab)) {
	for _, lang := range languages {
		t.Run(lang.name, func(t *testing.T) {
			for _, seed := range lang.seeds {
				if !lang.valid(seed) {
					t.Fatalf("the seed %q is not valid", seed)
				}
			}
			test(t, lang, newLab(lang, ascii))
		})
	}
}

func TestCut(t *testing.T) {
	eachLanguage(t, func(t *testing.T, lang language, l *lab) {
		before := l.queries
		for _, c := range lang.cuts {
			if got := l.dump(c[0]); got != c[1] {
				t.Errorf("%q is cut as\n%s, want\n%s", c[0], got, c[1])
			}
		}
		if l.queries > before {
			t.Error("Cut asked the teacher")
		}
	})
}

func TestWiden(t *testing.T) {
	eachLanguage(t, func(t *testing.T, lang language, l *lab) {
		for _, row := range lang.classes {
			c := l.marked(t, row[0])
			if (c == nil) != (len(row) == 1) {
				t.Errorf("%q: has a class is %v", row[0], c != nil)
				continue
			}
			for _, member := range row[1:] {
				if text, lacks := strings.CutPrefix(member, "¬"); c.Has(l.word(text)) == lacks {
					t.Errorf("%q: has %q is %v", row[0], text, lacks)
				}
			}
		}
	})
}

// checkClasses widens every token of the seeds, and asks about members of each class.
// It returns the most queries that one took.
func checkClasses(t *testing.T, lang language, l *lab) (most int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range lang.seeds {
		w := l.word(seed)
		for _, token := range l.Cut(w) {
			before := l.queries
			c, fits := l.widen(w, token)
			if most = max(most, l.queries-before); c == nil {
				continue
			}
			if len(c.Probes) == 0 || len(c.Probes) > 3 || c.Kind != token.Kind || !c.Within(c) {
				t.Errorf("%s in %q has %d probes and kind %d", c.Name, seed, len(c.Probes), c.Kind)
			}
			members := append(slices.Clone(c.Probes), c.Fresh(random))
			for range 100 {
				members = append(members, c.Draw(random))
			}
			for _, m := range members {
				if !c.Has(m) || !fits(m) {
					t.Errorf("%q for %q in %q: in the class %v, fits %v",
						l.text(m), l.text(w[token.From:token.To]), seed, c.Has(m), fits(m))
					break
				}
			}
		}
	}
	return most
}

func TestMembersFit(t *testing.T) {
	eachLanguage(t, func(t *testing.T, lang language, l *lab) {
		found, each := l.queries, 0
		if lang.sparse {
			each = 2 * len(ascii)
		}
		if most := checkClasses(t, lang, l); found > 80+each || most > 32+each {
			t.Errorf("the lexer took %d queries, and a class %d", found, most)
		}
	})
}

func TestMembersFitOverTheSeedsOwnSymbols(t *testing.T) {
	for _, lang := range languages {
		t.Run(lang.name, func(t *testing.T) { checkClasses(t, lang, newLab(lang, "")) })
	}
}

func TestAnEscapeEndsNoWord(t *testing.T) {
	eachLanguage(t, func(t *testing.T, lang language, l *lab) {
		if l.EndsWord(l.word(`\d`)) != (lang.name != "escapes" && l.EndsWord(l.word("d"))) {
			t.Error("a letter after a backslash should end a word unless it is an escape")
		}
	})
}

func TestUnlistedSymbolsAreAskedAbout(t *testing.T) {
	for pattern, want := range map[string]bool{`key "[^"]*"`: true, `key "[ !#-~]*"`: false} {
		l := &lab{alphabet: word.NewOpenAlphabet(slices.Collect(word.Graphemes(ascii))...), valid: matches(pattern)}
		l.Lexer = tokens.New(l.alphabet, []word.Word{l.word(`key "a"`)}, l.ask)
		if got := l.marked(t, `key «"a"»`).Has(l.word(`"日本"`)); got != want {
			t.Errorf("in %s, a string may hold an unlisted symbol: got %v", pattern, got)
		}
	}
}

func TestKnownClassCostsLess(t *testing.T) {
	l := newLab(languages[0], ascii)
	start := l.queries
	first := l.marked(t, `[«"a"»]`)
	middle := l.queries
	if again := l.marked(t, `{«"b"»:1}`); again != first || 2*(l.queries-middle) > middle-start {
		t.Errorf("same class %v, after %d queries and then %d", again == first, middle-start, l.queries-middle)
	}
}

func TestAnyRangeIsFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		least := rapid.IntRange(0, 300).Draw(t, "least")
		most := least + rapid.IntRange(1, 700).Draw(t, "more")
		layout := rapid.SampledFrom([]string{"value is %d", "value is %04d"}).Draw(t, "layout")
		members := map[string]bool{}
		for n := least; n <= most; n++ {
			members[fmt.Sprintf(layout, n)] = true
		}
		seed := fmt.Sprintf(layout, rapid.IntRange(least, most).Draw(t, "seed"))
		l := newLab(language{valid: func(text string) bool { return members[text] }, seeds: []string{seed}}, ascii)
		w := l.word(seed)
		token := l.Cut(w)[3]
		c, _ := l.widen(w, token)
		if c == nil {
			t.Fatal("no class")
		}
		for n := range 1100 {
			if text := fmt.Sprintf(layout, n); c.Has(l.word(text)[token.From:]) != members[text] {
				t.Fatalf("has %q is %v", text, !members[text])
			}
		}
	})
}

func TestWithin(t *testing.T) {
	l := newLab(language{valid: matches(`month (?:0[1-9]|1[0-2]) day (?:0[1-9]|[12]\d) hour [01]\d`),
		seeds: []string{"month 05 day 17 hour 08"}}, ascii)
	month, day := l.marked(t, "month «05» day 17 hour 08"), l.marked(t, "month 05 day «17» hour 08")
	hour := l.marked(t, "month 05 day 17 hour «08»")
	if !month.Within(day) || !month.Within(hour) || day.Within(hour) || hour.Within(day) || day.Within(month) {
		t.Error("months should be within days and hours, and nothing else within another")
	}
}

func TestWhiteSpaceIsAddedOnlyIfTaken(t *testing.T) {
	for _, c := range []struct{ gap, seed, blanks, line string }{
		{``, "left+right", "", ""},
		{` *`, "left+right", "  ", ""},
		{` +`, "left + right", "  ", ""},
		{`[ \t]*`, "left + right", " \t ", ""},
		{`\s*`, "left+right", " \t ", "\n"},
		{`(?:\r\n)*`, "left\r\n+right", "", "\r\n"},
	} {
		l := newLab(language{valid: matches(`\w+` + c.gap + `\+` + c.gap + `\w+`), seeds: []string{c.seed}}, ascii)
		if blanks, line := l.text(l.Gap(tokens.Blanks)), l.text(l.Gap(tokens.Line)); blanks != c.blanks || line != c.line {
			t.Errorf("gaps of %s: got %q and %q, want %q and %q", c.gap, blanks, line, c.blanks, c.line)
		}
	}
}

// checkCut requires the tokens to be in order, and nothing but white space and comments to lie between them.
func checkCut(t *rapid.T, l *lab, w word.Word) {
	cut, at := l.Cut(w), 0
	for i, token := range cut {
		gap := l.text(w[at:token.From])
		inner := i > 0 && i < len(cut)-1
		if inner != (token.To > token.From) || (gap == "") != (token.Gap == tokens.None) || !isGap(gap) {
			t.Fatalf("token %d of %q is %+v", i, l.text(w), token)
		}
		at = token.To
	}
	if cut[0].Kind != tokens.Begin || cut[len(cut)-1].Kind != tokens.End || at != len(w) {
		t.Fatalf("%q is cut as %+v", l.text(w), cut)
	}
}

var isGap = matches(`(?s:\s|<!--.*-->|/\*.*\*/|\(\*.*\*\)|\{-.*-\}|(?://|--|[#;%]).*[\r\n])*`)

// texts draws texts from pieces that the lexer gives a meaning.
var texts = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(append(
	strings.Fields(`a q Z e f _ é 0 1 9 0x 1.5 " ' """ \ \u & &amp; &#1; % %20
		# ; -- /* */ <!-- --> < > = : , . - [ ] ( ) ? $`),
	" ", "\t", "\n")), 0, 16), func(pieces []string) string { return strings.Join(pieces, "") })

func TestCutCoversAnyText(t *testing.T) {
	eachLanguage(t, func(t *testing.T, _ language, l *lab) {
		rapid.Check(t, func(t *rapid.T) { checkCut(t, l, l.word(texts.Draw(t, "text"))) })
	})
}

// A program may answer in any way, and the alphabet may lack any symbol.
func TestAnyTeacher(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seeds := rapid.SliceOfN(texts, 1, 4).Draw(t, "seeds")
		odds := rapid.SampledFrom([]uint32{0, 5, 8, 9, 10}).Draw(t, "odds")
		more := rapid.SampledFrom([]string{"", "abcdefg", "0123456", "x0 (?!)]},;", ascii}).Draw(t, "more")
		l := newLab(language{seeds: seeds, valid: func(text string) bool {
			return slices.Contains(seeds, text) || crc32.ChecksumIEEE([]byte(text))%10 < odds
		}}, more)
		random := rand.New(rand.NewPCG(1, 2))
		for _, seed := range seeds {
			w := l.word(seed)
			checkCut(t, l, w)
			for _, token := range l.Cut(w) {
				c, _ := l.widen(w, token)
				if c == nil {
					continue
				}
				for _, m := range append([]word.Word{w[token.From:token.To], c.Fresh(random), c.Draw(random)}, c.Probes...) {
					if !c.Has(m) {
						t.Fatalf("the %s of %q lacks %q", c.Name, l.text(w[token.From:token.To]), l.text(m))
					}
				}
			}
		}
	})
}
