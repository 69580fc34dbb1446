package samples

import (
	"errors"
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
