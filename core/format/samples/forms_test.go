package samples_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// dumpForms writes the rows of a table as lemma/form/tags, or says what else the text is.
func dumpForms(text string, options map[string]string) string {
	s, err := samples.Read(text, "", options)
	if fault, ok := errors.AsType[*word.Error](err); ok && len(fault.Readings) > 0 {
		return "asks " + fault.Readings[0].Option
	} else if err != nil {
		return err.Error()
	} else if !s.Alphabet.Tagged() {
		return "no table"
	}
	var rows []string
	for _, e := range s.Positive {
		rows = append(rows, strings.ReplaceAll(s.Format(e), "\t", "/"))
	}
	return strings.TrimSpace(strings.Join(rows, " | ") + " " + s.LeftOut())
}

func TestTablesOfWordForms(t *testing.T) {
	const want = "hunt/hunted/PST;V | sew/sewing/PRS;V"
	for _, text := range []string{
		"hunt\thunted\tV;PST\nsew\tsewing\tV;PRS\n",
		"\uFEFFhunt\thunted\tPST;V\r\n\r\n\t\t\r\n sew \tsewing\tPRS; V\t\r\n",
		"hunt\tV;PST\thunted\nsew\tV;PRS\tsewing",
		"hunt\thunted\tV;PST\nsew\tsewing\tv;PRS\n",
		"Lemma\tInflected form\tUniMorph tags\nhunt\thunted\tV;PST\nsew\tsewing\tV;PRS",
		"msd\tform\tgloss\tlemma\nV;PST\thunted\tchase\thunt\nV;PRS\tsewing\t\tsew",
		"Some English verbs\n\nWort\tForm\tMerkmale\nhunt\thunted\tV;PST\nsew\tsewing\tV;PRS",
		"Verbs,,\nlemma,form,tags\nhunt,hunted,V;PST\n,,\nlemma,form,tags\nsew,sewing,V;PRS",
		"# two verbs\nhunt\thunted\tV;PST\t17\thunt|ed\n# and\nsew\tsewing\tV;PRS\t4\tsew|ing",
		"hunt,hunted,V;PST\nsew,sewing,V;PRS",
		"V;PST\thunt\thunted\nV;PRS\tsew\tsewing",
		"\thunt\t\thunted\tchase\tV;PST\n\tsew\t\tsewing\tstitch\tV;PRS",
		"hunt, hunted, \"V,PST\"\nsew, sewing, \"V,PRS\"",
		"hunt;hunted;\"V;PST\"\nsew;sewing;\"V;PRS\"",
		"sep=;\nlemma;form;tags\nhunt;hunted;V;PST\nsew;sewing;V;PRS",
		"hunt;hunted;V;PST\nsew;sewing;V;PRS",
		",lemma,form,tags\n0,hunt,hunted,V;PST\n1,sew,sewing,V;PRS",
		"1\thunt\thunted\tV;PST\n2\tsew\tsewing\tV;PRS",
		"lemma,form,pos,tense,count\nhunt,hunted,V,PST,3\nsew,sewing,V,PRS,9",
		"\"hunt\"\t\"hunted\"\t\"V;PST\"\n\"sew\"\t\"sewing\"\t\"V;PRS\"",
		"hunt  hunted  V;PST\nsew   sewing  V;PRS",
		"My verbs\nlemma form tags\nhunt hunted V;PST\nsew sewing V;PRS",
		"hunt hunted V PST\nsew sewing V PRS",
		"hunt V;PST -> hunted\nsew V;PRS → sewing",
		"hunt\thunted\tV;PST\nsew sewing V;PRS",
		"| lemma | form | tags |\n|---|---|---|\n| hunt | hunted | V;PST |\n| sew | sewing | V;PRS |",
		"```\nhunt\thunted\tV;PST\nsew\tsewing\tV;PRS\n```",
	} {
		if got := dumpForms(text, nil); got != want {
			t.Errorf("%q is read as %s", text, got)
		}
		sheet, options, err := samples.ReadSheet("a.csv", text, nil, false)
		if err != nil || dumpForms(sheet, options) != want {
			t.Errorf("%q as a CSV file is read as %s, %v", text, dumpForms(sheet, options), err)
		}
	}
}

func TestCellsOfWordFormsAreText(t *testing.T) {
	for _, lemma := range []string{
		"set up", "-ish", "+1", "l'eau", `"hi"`, `5"`, "#tag", "a->b", "a→b", "ε", "eps", "[x]", "FA(a,b)", "1,5", "कि", "?",
		"q\u0303", "می\u200cرو", "TRUE", "x ×3",
	} {
		text := "hunt\thunts\tV;PRS\n" + lemma + "\t" + lemma + "s\tV;PRS\nsew\tsews\tV;PRS"
		want := strings.NewReplacer("\t", "/", "\n", " | ", "V;PRS", "PRS;V").Replace(text)
		if got := dumpForms(text, nil); got != want {
			t.Errorf("%q is read as %s", text, got)
			continue
		}
		s, _ := samples.Read(text, "", nil)
		for _, format := range samples.Formats {
			if written, err := samples.Write(format, s); err != nil || dumpForms(written, nil) != want {
				t.Errorf("%q does not read back from %s: %q, %v", lemma, format, written, err)
			}
		}
	}
}

func TestWhatIsATableOfWordForms(t *testing.T) {
	for text, want := range map[string]string{
		"go\twent\tV;PST":                              "go/went/PST;V",
		"kalu\tkaluna\tX1\nmiro\tmirona\tX1":           "kalu/kaluna/X1 | miro/mirona/X1",
		"oak oaks plural\nelm elms plural":             "oak/oaks/plural | elm/elms/plural",
		"set up   sets up   V;PRS\nsew  sews  V;PRS":   "set up/sets up/PRS;V | sew/sews/PRS;V",
		"OAK\tOAKS\tN;PL\nELM\tELMS\tN;PL":             "OAK/OAKS/N;PL | ELM/ELMS/N;PL",
		"oak\tEiche\tN\nelm\tUlme\tN\nsew\tnähen\tV":   "asks tags",
		"oak\toaks\tviele\nelm\telms\tviele":           "asks tags",
		"the\tdog\tbarks\na\tcat\tsleeps":              "no table",
		"we like NASA\nthey like UNESCO":               "no table",
		"open\tread\tCLOSE\nopen\twrite\tCLOSE":        "no table",
		"SYN\tSYNACK\tACK\nFIN\tFINACK\tACK":           "no table",
		"q0\tq1\tA\nq1\tq0\tB":                         "no table",
		"Det N V\nDet Adj N V":                         "no table",
		"x = y;\nn = n;":                               "no table",
		"let n v;\nlet m v;":                           "no table",
		"input,output,note\nab,abb,OK\naab,aabb,OK":    "no table",
		"string\tlabel\ttags\nab\t1\tN;PL\nb\t0\tN;SG": "no table",
		"oak\toaks\tN;PL\nelm\telms\nash\tashes\tN;PL": "line 2: “elm” has no tags; " +
			"a row is a lemma, its form and their tags",
		"oak\toaks\tN;PL\nelm\t\tN;PL\nash\tashes\tN;PL": "line 2: “elm” has no form; " +
			"a row is a lemma, its form and their tags",
		"oak\toaks\tN;PL\n\telms\tN;PL\nash\tashes\tN;PL": "line 2: this row has no lemma",
		"oak oaks N;PL\nelm tree elm trees N;PL\nash ashes N;PL": "line 2: “elm” stands where the other rows have tags; " +
			"if a cell has a space or a comma, put tabs between the cells",
	} {
		if got := dumpForms(text, nil); got != want {
			t.Errorf("%q is read as %s", text, got)
		}
	}
	const doubtful = "oak\tviele\toaks\nelm\tviele\telms"
	for value, want := range map[string]string{"second": "oak/oaks/viele | elm/elms/viele", "off": "no table"} {
		if got := dumpForms(doubtful, map[string]string{"tags": value}); got != want {
			t.Errorf("with tags %s: %s", value, got)
		}
	}
}

func TestVariantsDoNotDependOnOrder(t *testing.T) {
	const note = "A lemma and its tags keep one form, the commonest or else the shortest. This leaves out "
	for text, want := range map[string]string{
		"burn\tburned\tV;PST\nburn\tburnt\tPST;V": "burn/burnt/PST;V " + note + "“burned” on line 1 for “burnt”.",
		"burn\tburnt\tPST;V\nburn\tburned\tV;PST": "burn/burnt/PST;V " + note + "“burned” on line 2 for “burnt”.",
		"burn\tburnt\tV;PST\nburn\tburned\tV;PST\nburn\tburned\tV;PST": "burn/burned/PST;V | burn/burned/PST;V " +
			note + "“burnt” on line 1 for “burned”.",
	} {
		if got := dumpForms(text, nil); got != want {
			t.Errorf("%q is read as %s", text, got)
		}
	}
}

// inflecting is a model of word forms, of which a reader needs only the alphabets.
type inflecting struct {
	model.Transduction
	sample *word.Sample
}

func (m inflecting) Alphabet() *word.Alphabet { return m.sample.Alphabet }
func (m inflecting) Outputs() *word.Alphabet  { return m.sample.Outputs }

func TestTestedWordForms(t *testing.T) {
	sample, _ := samples.Read("hunt\thunted\tV;PST\nsew\tsewing\tV;PRS", "", nil)
	for text, want := range map[string]string{
		"row\trowed\tV;PST\nmow\t\tV;FUT\nsow\tV;PST":   "1 row/rowed/PST;V 2 mow//FUT;V 3 sow//PST;V",
		"row\tV;PST\nmow\tZ":                            "1 row//PST;V 2 mow//Z",
		"row\tV;PST\trowed\nmow\tV;PST\t\nsow\tV;PST":   "1 row/rowed/PST;V 2 mow//PST;V 3 sow//PST;V",
		"row\t\tV;PST\n\nжук\t\tlater":                  "1 row//PST;V 3 жук//later",
		"lemma,tags\nrow,V;PST":                         "2 row//PST;V",
		"row,,V;PST\nset up,,V;PST":                     "1 row//PST;V 2 set up//PST;V",
		"row,V;PST\nmow,V;PRS":                          "1 row//PST;V 2 mow//PRS;V",
		"row;;\"V;PST\"":                                "1 row//PST;V",
		"row;V;PST\nmow;V;PRS":                          "1 row//PST;V 2 mow//PRS;V",
		"row v;pst;new":                                 "1 row//PST;V;new",
		"row V;PST":                                     "1 row//PST;V",
		"row V;3;SG;PRS\nmow V,PST":                     "1 row//3;PRS;SG;V 2 mow//PST;V",
		"row\nset up V;PST\nmow V PST\nsow FUT":         "1 row// 2 set up//PST;V 3 mow//PST;V 4 sow//FUT",
		"row rowed V;PST\ngo went V;PST\nmow mowed PST": "1 row/rowed/PST;V 2 go/went/PST;V 3 mow/mowed/PST",
		"row V;PST -> rowed\nset up V;PST\nmow V;PRS":   "1 row/rowed/PST;V 2 set up//PST;V 3 mow//PRS;V",
	} {
		tests, err := samples.ReadTestsOf(inflecting{sample: sample}, text, nil)
		var rows []string
		for _, test := range tests {
			lemma, tags := word.LemmaAndTags(test.Names)
			rows = append(rows, fmt.Sprintf("%d %s/%s/%s", test.Line, lemma, test.Output, tags))
		}
		if got := strings.Join(rows, " "); err != nil || got != want {
			t.Errorf("%q is read as %s, %v", text, got, err)
		}
	}
}

func TestPairsThatRespellAreLetters(t *testing.T) {
	for text, want := range map[string]string{
		"oak -> oaks\nelm -> elms\nfir tree -> fir trees":                    "f/i/r/ /t/r/e/e f/i/r/ /t/r/e/e/s",
		"der Tag -> die Tage\nder Weg -> die Wege":                           "d/e/r/ /W/e/g d/i/e/ /W/e/g/e",
		"Tag\tdie Tage\nWeg\tdie Wege":                                       "W/e/g d/i/e/ /W/e/g/e",
		"sew -> will sew\nrow -> will row":                                   "r/o/w w/i/l/l/ /r/o/w",
		"ship -> ʃ ɪ p\nchip -> tʃ ɪ p":                                      "c/h/i/p tʃ/ɪ/p",
		"ship -> ʃ ɪ p\nfin -> f ɪ n\na chip -> ə tʃ ɪ p":                    "a/ /c/h/i/p ə/tʃ/ɪ/p",
		"hop twice -> HOP HOP\nrun once -> RUN":                              "run/once RUN",
		"red car -> car red\nold man -> man old":                             "old/man man/old",
		"a dog -> dogs\na cat -> cats\nno dog -> no dogs\nno cat -> no cats": "no/cat no/cats",
	} {
		s, err := samples.ReadPairs(text, "", nil)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		last := s.Positive[len(s.Positive)-1]
		got := strings.Join(s.Alphabet.Spell(last.Word), "/") + " " + strings.Join(s.Outputs.Spell(last.Output), "/")
		if got != want {
			t.Errorf("%q ends in %s", text, got)
		}
		if _, err := samples.Write("txt", s); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
	s, _ := samples.Read("der Tag -> die Tage\nder Weg -> die Wege", "", nil)
	if got := s.Format(s.Positive[0]); got != "der Tag -> die Tage" {
		t.Errorf("a phrase is written as %s", got)
	}
}
