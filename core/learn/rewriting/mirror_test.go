package rewriting

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// backwards reverses the lemma and the form of each row.
func backwards(rows []string) (lines []string) {
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		cells[0], cells[1] = string(reversed([]rune(cells[0]))), string(reversed([]rune(cells[1])))
		lines = append(lines, strings.Join(cells, "\t"))
	}
	return lines
}

func TestAnalogyServesPrefixesAsItDoesEndings(t *testing.T) {
	sample := pairs("hablar:hablamos:V;1;PL cantar:cantamos:V;1;PL comer:comemos:V;1;PL beber:bebemos:V;1;PL " +
		"vivir:vivimos:V;1;PL hablar:hablaban:V;3;PL;PST tomar:tomaban:V;3;PL;PST comer:comian:V;3;PL;PST " +
		"hablar:hablabas:V;2;SG;PST mirar:mirabas:V;2;SG;PST comer:comias:V;2;SG;PST temer:temias:V;2;SG;PST " +
		"tomar:tomo:V;1;SG beber:bebo:V;1;SG mirar:miran:V;3;PL temer:temen:V;3;PL")
	fresh := pairs("vender:vendian:V;3;PL;PST nadar:nadabas:V;2;SG;PST subir:subimos:V;1;PL nadar:nado:V;1;SG")
	expect(t, learned(sample, nil), fresh)
	expect(t, learned(backwards(sample), nil), backwards(fresh))
}

func TestMirroredRulesAreWellFormedAndFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := backwards(drawTable(t))
		m := learned(lines, nil)
		expect(t, m, lines)
		for _, r := range m.List() {
			if err := r.Check(); err != nil {
				t.Fatalf("%v, in\n%s", err, written(m))
			}
		}
	})
}

func TestAParticleThatStaysIsWrittenOnce(t *testing.T) {
	var text strings.Builder
	for _, stem := range []string{"mach", "lach", "sag", "hol", "leg", "stell"} {
		text.WriteString("aus" + stem + "en\taus" + stem + "en\tV;NFIN\n")
		for tags, ending := range map[string]string{"V;1;SG": "e", "V;2;SG": "st", "V;3;SG": "t"} {
			text.WriteString("aus" + stem + "en\t" + stem + ending + " aus\t" + tags + "\n")
		}
	}
	fresh := []string{"auskochen\tauskochen\tV;NFIN", "auskochen\tkocht aus\tV;3;SG"}
	expect(t, learned([]string{text.String()}, nil), fresh)
}
