package samples

import (
	"errors"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/word"
)

func TestCountsAndSignHeadingsAreAskedAbout(t *testing.T) {
	for _, c := range []struct {
		text               string
		positive, negative int
	}{
		{"ab\t5\naabb\t2\n", 7, 0},
		{"++\n0\n01\n--\n1\n", 2, 1},
	} {
		_, err := Read(c.text, "", nil)
		fault, ok := errors.AsType[*word.Error](err)
		if !ok || len(fault.Readings) != 2 || TabbedPairs(c.text, nil) {
			t.Fatalf("%q gave %v", c.text, err)
		}
		s, err := Read(c.text, "", map[string]string{fault.Readings[0].Option: fault.Readings[0].Value})
		if err != nil || len(s.Positive) != c.positive || len(s.Negative) != c.negative || s.Alphabet.Len() != 2 {
			t.Errorf("%q gave %+v, %v", c.text, s, err)
		}
	}
	if !TabbedPairs("one\t1\nsix\t6", map[string]string{"counts": "off"}) {
		t.Error("numbers that are no counts should be outputs")
	}
}

func TestCountsAsTheyAreTyped(t *testing.T) {
	options := map[string]string{"counts": "on"}
	for _, text := range []string{"ab ×3\nb", "ab\u00a0×3\nb", "ab\t×3\nb", "ab × 3\nb", "ab\t3.0\nb\t1.0"} {
		if s, err := Read(text, "", options); err != nil || len(s.Positive) != 4 || s.Alphabet.Len() != 2 {
			t.Errorf("%q gave %+v, %v", text, s, err)
		}
	}
	for _, text := range []string{"b\nab ×1,200", "b\t3\nab\t12.000", "string;count\nab;12.000\nb;30"} {
		_, err := Read(text, "", options)
		fault, ok := errors.AsType[*word.Error](err)
		if !ok || fault.Line != 2 || !strings.Contains(err.Error(), "thousands") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
