package formats_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn/formats"
)

// plainFormat is the learner for lines of fixed fields, written plainly: a class for each place.
func plainFormat(lines []string) (expression string) {
	for _, r := range lines[0] {
		switch {
		case r >= '0' && r <= '9':
			expression += `\d`
		case r >= 'A' && r <= 'Z':
			expression += `[A-Z]`
		default:
			expression += `\` + string(r)
		}
	}
	return expression
}

func TestFixedFieldsGiveThePlainFormat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := make([]string, rapid.IntRange(3, 8).Draw(t, "lines"))
		for field := range rapid.IntRange(1, 5).Draw(t, "fields") {
			class := rapid.SampledFrom([]string{"0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}).Draw(t, "class")
			width, start := rapid.IntRange(2, 5).Draw(t, "width"), rapid.IntRange(0, 25).Draw(t, "start")
			sign := rapid.SampledFrom([]string{"-", "/", ":", "."}).Draw(t, "sign")
			for i := range lines {
				if field > 0 {
					lines[i] += sign
				}
				for k := range width { // No two lines agree at any place.
					lines[i] += string(class[(start+3*i+7*k*(1+field%2*2))%len(class)])
				}
			}
		}
		same(t, learned(t, taskOf(t, strings.Join(lines, "  "), "")), plainFormat(lines))
	})
}

func TestTheResultFitsWhateverTheOrderAndIdleCounterExamples(t *testing.T) {
	line := rapid.StringMatching(`[ab7-9Xé,.(]{1,7}`)
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfNDistinct(line, 2, 8, rapid.ID).Draw(t, "lines")
		n := rapid.IntRange(1, len(all)-1).Draw(t, "examples")
		examples, counter, spare := all[:n], all[n:len(all)-1], all[len(all)-1]
		join := func(lines ...string) string { return strings.Join(lines, "  ") }
		result, err := formats.Format.Learn(taskOf(t, join(examples...), join(counter...)))
		if errors.Is(err, budget.ErrExhausted) && len(counter) > 0 {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		m := result.Language()
		accepts := func(text string) bool {
			accepted, _ := m.Accepts(nil, m.Alphabet().Read(text))
			return accepted
		}
		for i, text := range all[:len(all)-1] {
			if accepts(text) != (i < n) {
				t.Fatalf("%s does not fit", text)
			}
		}
		slices.Reverse(examples)
		if !accepts(spare) {
			counter = append(counter, spare)
		}
		same(t, learned(t, taskOf(t, join(examples...), join(counter...))), m)
	})
}

func TestANumberStopsJustShortOfItsCounterExamples(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low, high := rapid.IntRange(101, 340).Draw(t, "low"), rapid.IntRange(770, 998).Draw(t, "high")
		m := learned(t, taskOf(t, "345  768  501  629", strconv.Itoa(low)+"  "+strconv.Itoa(high)))
		for n := 100; n < 1000; n++ {
			if got, _ := m.Accepts(nil, m.Alphabet().Read(strconv.Itoa(n))); got != (low < n && n < high) {
				t.Fatalf("%d: accepted is %v", n, got)
			}
		}
	})
}
