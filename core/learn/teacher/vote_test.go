package teacher

import (
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// A script gives its answers in turn, as 1 or 0, and then starts again.
type script struct {
	answers string
	asked   int
}

func (s *script) Accepts(*budget.Budget, word.Word) (bool, error) {
	s.asked++
	return s.answers[(s.asked-1)%len(s.answers)] == '1', nil
}

type person struct{ *script }

func (person) Refute(*budget.Budget, model.Language) (word.Word, bool, error) { return nil, false, nil }

func TestConfirm(t *testing.T) {
	for _, c := range []struct {
		answers string
		want    bool
		votes   Votes
	}{
		{"11", true, Votes{Repeats: 1}},
		{"01111", true, Votes{Repeats: 4, Overruled: 1}},
		{"01000", false, Votes{Repeats: 4, Overruled: 1}},
		{"1010000", false, Votes{Repeats: 6, Overruled: 2}},
	} {
		source, w := &script{answers: c.answers}, word.Word{0}
		teacher := New(word.NewAlphabet("a"), source)
		for range 2 {
			if got, err := teacher.Confirm(nil, w); got != c.want || err != nil {
				t.Errorf("%s: confirmed %v (%v)", c.answers, got, err)
			}
		}
		if got, _ := teacher.Member(nil, w); got != c.want || teacher.Votes() != c.votes || source.asked != len(c.answers) {
			t.Errorf("%s: keeps %v after %d askings, with %+v", c.answers, got, source.asked, teacher.Votes())
		}
		if teacher.Revise() != (c.votes.Overruled > 0) || teacher.Revise() {
			t.Errorf("%s: only a contradiction should call for a new start, and only once", c.answers)
		}
	}
}

func TestConfirmGivesUpOnACoin(t *testing.T) {
	source := &script{answers: "01"}
	_, err := New(word.NewAlphabet("a"), source).Confirm(nil, word.Word{0, 0})
	if err == nil || !strings.Contains(err.Error(), "flaky: it has both accepted and rejected “aa”") || source.asked > 16 {
		t.Errorf("after %d askings: %v", source.asked, err)
	}
}

func TestAPersonIsAskedOnce(t *testing.T) {
	source := person{&script{answers: "10"}}
	if got, err := New(word.NewAlphabet("a"), source).Confirm(nil, nil); !got || err != nil || source.asked != 1 {
		t.Errorf("confirmed %v (%v) after %d askings", got, err, source.asked)
	}
}
