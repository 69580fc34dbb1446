package merging

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model/stochastic"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// plainHistory returns the history of a prefix, by its definition.
func plainHistory(sample []string, prefix string, k, share int, seen bool) string {
	context := "<" + prefix
	context = context[max(0, len(context)-(k-1)):]
	for ; len(context) > 1; context = context[1:] {
		having := 0
		for _, w := range sample {
			if strings.Contains("<"+w, context) {
				having++
			}
		}
		if having > 0 && 100*having >= share*len(sample) {
			break
		}
	}
	if !seen {
		return context
	}
	return context + " " + string(slices.Compact(slices.Sorted(slices.Values([]byte(prefix)))))
}

func TestHistoryEqualsItsDefinition(t *testing.T) {
	probes := []string{""}
	for i := 0; len(probes[i]) < 5; i++ {
		probes = append(probes, probes[i]+"a", probes[i]+"b", probes[i]+"c")
	}
	rapid.Check(t, func(t *rapid.T) {
		sample := rapid.SliceOfN(rapid.StringMatching("[abc]{0,7}"), 1, 12).Draw(t, "sample")
		sample = append(sample, sample[:len(sample)/3]...)
		k, share := rapid.IntRange(1, 5).Draw(t, "k"), rapid.IntRange(0, 100).Draw(t, "share")
		seen := rapid.Bool().Draw(t, "seen")
		result, err := History.Learn(learn.Task{
			Sample:   &word.Sample{Alphabet: abc, Positive: examples(sample...)},
			Settings: learn.Settings{"k": strconv.Itoa(k), "share": strconv.Itoa(share), "seen": fmt.Sprint(seen)},
		})
		if err != nil {
			t.Fatal(err)
		}
		moves := func(w string) (all []string) {
			for i := range len(w) + 1 {
				all = append(all, plainHistory(sample, w[:i], k, share, seen)+" then "+(w + ">")[i:i+1])
			}
			return all
		}
		var made []string
		for _, w := range sample {
			made = append(made, moves(w)...)
		}
		a, _ := result.Language().(*stochastic.Automaton)
		for _, w := range probes {
			want := !slices.ContainsFunc(moves(w), func(move string) bool { return !slices.Contains(made, move) })
			if got, _ := a.Accepts(nil, examples(w)[0].Word); got != want {
				t.Fatalf("%q: got %v", w, got)
			}
		}
	})
}

func TestHistoryTellsEachEdge(t *testing.T) {
	var reasons []string
	_, err := History.Learn(learn.Task{
		Sample: &word.Sample{Alphabet: abc, Positive: examples("ab", "bab")}, Settings: learn.Settings{"k": "2"},
		Listen: func(s step.Step) {
			reasons = append(reasons, s.Reason)
			if _, err := s.Model(); err != nil || s.Lights != nil && len(s.Lights()) == 0 {
				t.Errorf("%s has no picture or no light (%v)", s.Reason, err)
			}
		},
	})
	want := "The history of “ba” ends in “a”. A state has it already, so the edge leads there."
	if err != nil || len(reasons) != 5 || reasons[3] != want {
		t.Errorf("got %q (%v)", reasons, err)
	}
}

func TestHistoryNamesTheCounterExample(t *testing.T) {
	_, err := History.Learn(learn.Task{
		Sample:   &word.Sample{Alphabet: abc, Positive: examples("aa"), Negative: examples("b", "aaa")},
		Settings: learn.Settings{"k": "2"},
	})
	if failure, ok := errors.AsType[*learn.Failure](err); !ok || failure.Places[0].Line != 2 {
		t.Errorf("got %v", err)
	}
}
