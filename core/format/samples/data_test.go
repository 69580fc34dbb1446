package samples_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/format/samples"
)

func TestLinesOfDataAreReadByCharacter(t *testing.T) {
	for _, text := range []string{
		"(020) 7946-0018|(117) 496-0123",
		"Emmy Noether|Kurt Gödel|Li Na",
		"J. Smith|A. B. Jones",
		"4 May 1999|21 Oct 2015|30 May 2002",
		"March 3, 1847|June 28, 1914",
		"Noether, Emmy|Hilbert, David|Klein, Felix",
		"48.85, 2.35|-33.87, 151.21|35.68, 139.69",
		"2 kg|450 g|7 kg",
		"2 kg|450g|7kg",
		"8:05 AM|11:40 PM",
		"+44 20 7946 0018|+1 212 555 0147",
		"-4 °C|21 °C|-12 °C",
		"14 Elm Road|250 Old Mill Lane",
		"#sun #sea|#rain",
		"[INFO] cache warmed|[WARN] queue is long|[INFO] done",
		"[1, 2]|[3]|[4, 5, 6]",
		"(+ 1 2)|(* (+ 3 4) 5)",
		"(1 + 2) * 3|4|5 + 6",
		`{"a": 1}|{"b": [2, 3]}`,
		"GET /index.html 200|POST /login 401",
	} {
		lines := strings.Split(text, "|")
		s, added, err := samples.ReadData(strings.Join(lines, "\n"), "", nil)
		if err != nil || !maps.Equal(added, map[string]string{"symbols": "text"}) {
			t.Errorf("%s: added %v, %v", text, added, err)
			continue
		}
		for i, e := range s.Positive {
			if got := strings.Join(s.Alphabet.Spell(e.Word), ""); got != lines[i] {
				t.Errorf("%s is read as %s", lines[i], got)
			}
		}
	}
}

func TestSentencesAndTracesAreReadAsEver(t *testing.T) {
	for _, text := range []string{
		"the dog barks",
		"John runs|Mary sleeps",
		"John loves Mary|Mary sees Bill",
		"The cat sleeps.|A dog doesn't bark!",
		"I have 2 cats|we see 14 birds|you feed 3 dogs",
		"猫 が 寝る|犬 が 走る",
		"SYN ACK FIN|SYN RST",
		"Det Noun Verb|Det Adj Noun Verb",
		"open() read() close()|open() close()",
		"e1 e2 e3|e1 e3|e1 e2 e2 e3",
		"15 15 22 11|15 22 11 11|22 15 11",
		"id + id|( id ) * id",
		"a a b|a b",
		"[[a man] runs]|[John runs]",
		"FA(FA(a, man), runs)",
		"(S (NP John) (VP runs))",
		"12 Jan -> 12 1|3 Feb -> 3 2",
		"2 12|1 2 10 11|0 1 7",
		"2024-01-15|1999-12-31",
		"ab|aabb|a b",
		"ab, aabb, aaabbb",
		"10, 20,|30, 40,|50",
		"ab,1|ba,0|abb,1",
	} {
		text = strings.ReplaceAll(text, "|", "\n")
		want, wantErr := samples.Read(text, "", nil)
		got, added, err := samples.ReadData(text, "", nil)
		if added != nil || (err == nil) != (wantErr == nil) ||
			err == nil && !slices.Equal(got.Alphabet.Names(), want.Alphabet.Names()) {
			t.Errorf("%q: added %v, %v", text, added, err)
		}
	}
}

func TestDataKeepsItsLabelsCommentsAndStatedSymbols(t *testing.T) {
	s, added, err := samples.ReadData("# weights\n+ 2 kg\n+ 450 g\n- kg 2\n", "", nil)
	want := map[string]string{"symbols": "text", "labels": "spaced", "comments": "on"}
	if err != nil || !maps.Equal(added, want) || len(s.Positive) != 2 || s.Format(s.Negative[0]) != "kg 2" {
		t.Errorf("added %v, %v", added, err)
	}
	for text, options := range map[string]map[string]string{
		"2 kg\n450 g": {"symbols": "words"}, "# read: symbols=words\n2 kg\n450 g": nil,
	} {
		if s, added, err := samples.ReadData(text, "", options); err != nil || added != nil || !s.Alphabet.Has("kg") {
			t.Errorf("%q: added %v, %v", text, added, err)
		}
	}
}

func TestACounterExampleWithASpaceLeavesDataAsCharacters(t *testing.T) {
	s, _, err := samples.ReadData("555-0147\n867-0199\n", "555 0147\n", nil)
	if err != nil || len(s.Positive[0].Word) != 8 || len(s.Negative[0].Word) != 8 {
		t.Errorf("got %v, %v", s, err)
	}
}
