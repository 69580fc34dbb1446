package catalog_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

const asLog = "# read: events=on  "

func draw(n int, seed uint64, line func(*rand.Rand) string) (lines []string) {
	random := rand.New(rand.NewPCG(seed, 17))
	for range n {
		lines = append(lines, line(random))
	}
	return lines
}

func oneOf(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// order is a case of a process with two branches at once, a loop, and now and then an event out of turn.
func order(random *rand.Rand) string {
	events := "order " + oneOf(random, "check pay pack", "check pack pay", "pay check pack")
	for random.IntN(5) == 0 {
		events += " unpack pack"
	}
	all := strings.Fields(events + " ship " + oneOf(random, "deliver", "deliver", "deliver return refund"))
	if random.IntN(25) == 0 {
		all = slices.Insert(all, 1+random.IntN(len(all)), oneOf(random, "call", "remind", "edit", "pay", "check"))
	}
	return strings.Join(all, " ")
}

// accepted returns the share of some lines of words that the result accepts.
func accepted(result *learn.Result, lines []string) float64 {
	m, n := result.Language(), 0
	for _, line := range lines {
		names := strings.Fields(line)
		own := word.NewAlphabet(names...)
		var w word.Word
		for _, name := range names {
			w = append(w, word.Symbol(slices.Index(own.Names(), name)))
		}
		if ok, _ := m.Accepts(nil, w.Map(own.Mapping(m.Alphabet()))); ok {
			n++
		}
	}
	return float64(n) / float64(len(lines))
}

func TestALogGetsAModelThatTellsNewCasesFromFaults(t *testing.T) {
	swapped := draw(2000, 3, func(random *rand.Rand) string {
		events := strings.Fields(order(random))
		i, last := random.IntN(len(events)-1), len(events)-1
		events[i], events[last] = events[last], events[i]
		return strings.Join(events, " ")
	})
	for _, c := range []struct {
		heading string
		cases   int
		least   float64
	}{{asLog, 60, 0.9}, {asLog, 2000, 0.98}, {"", 60, 0.9}, {"", 2000, 0.98}, {asLog, 40_000, 0.998}} {
		lines := draw(c.cases, 1, order)
		result, by := auto(t, c.heading+strings.Join(lines, "  "), "")
		fresh, faults := accepted(result, draw(5000, 2, order)), accepted(result, swapped)
		kind := result.Language().Kind()
		if kind != model.PFA || accepted(result, lines) < 1 || fresh < c.least || faults > 0.1 {
			t.Errorf("%v: %s gives a %s that accepts %v of new cases and %v of faults", c, by, kind, fresh, faults)
		}
		h := result.HeldOut
		if h == nil || math.Abs(float64(h.Accepted)/float64(h.Tried)-fresh) > 1-c.least {
			t.Errorf("%v: the estimate is %v, and the truth %v", c, h, fresh)
		}
	}
}

func TestTheOrderOfCasesChangesNothing(t *testing.T) {
	lines := draw(500, 1, order)
	first, _ := auto(t, asLog+strings.Join(lines, "  "), "")
	slices.Sort(lines)
	second, _ := auto(t, asLog+strings.Join(lines, "  "), "")
	if saved(t, first.Language()) != saved(t, second.Language()) || *first.HeldOut != *second.HeldOut {
		t.Errorf("got %v, and then %v", first.HeldOut, second.HeldOut)
	}
}

func TestALogOfAnySizeHasCountsAndFitsItsCounterExamples(t *testing.T) {
	for _, n := range []int{1, 2, 6} {
		if result, by := auto(t, asLog+strings.Join(draw(n, 1, order), "  "), ""); result.Language().Kind() != model.PFA {
			t.Errorf("%d cases: %s gives a %s", n, by, result.Language().Kind())
		}
	}
	const twice = "order check pay pack unpack pack unpack pack unpack pack unpack pack unpack pack " +
		"unpack pack ship deliver"
	lines := draw(300, 1, order)
	for _, heading := range []string{asLog, ""} {
		result, by := auto(t, heading+strings.Join(lines, "  "), twice)
		if accepted(result, lines) < 1 || accepted(result, []string{twice}) > 0 {
			t.Errorf("%q: the model of %s does not fit", heading, by)
		}
	}
}

func TestOtherLargeSamplesKeepTheirKind(t *testing.T) {
	phrase := func(random *rand.Rand) string {
		return oneOf(random, "the ", "a ") + oneOf(random, "", "old ", "red ") + oneOf(random, "hen", "fox", "owl")
	}
	for want, line := range map[model.Kind]func(*rand.Rand) string{
		model.CG: func(random *rand.Rand) string {
			return phrase(random) + oneOf(random, " sees ", " hears ") + phrase(random)
		},
		model.Regex: func(random *rand.Rand) string {
			return fmt.Sprintf("%s-%d", oneOf(random, "AB", "XYZ"), random.IntN(1<<(4+random.IntN(20))))
		},
		model.CFG: func(random *rand.Rand) (calls string) {
			var open []string
			for left := 1 + random.IntN(10); left > 0 || len(open) > 0; {
				if left > 0 && (len(open) == 0 || random.IntN(2) == 0) {
					open, left = append(open, oneOf(random, "f", "g")), left-1
					calls += " call_" + open[len(open)-1]
				} else {
					calls, open = calls+" end_"+open[len(open)-1], open[:len(open)-1]
				}
			}
			return calls[1:]
		},
	} {
		result, by := auto(t, strings.Join(draw(1000, 1, line), "  "), "")
		if h := result.HeldOut; result.Language().Kind() != want || h == nil || h.Accepted != h.Tried {
			t.Errorf("%s gives a %s and not a %s; held out: %v", by, result.Language().Kind(), want, h)
		}
	}
}

func TestALogOfOneCaseClaimsNoTrial(t *testing.T) {
	request := engine.LearnRequest{Learner: "auto", Examples: "# read: events=on\norder pay ship"}
	job, err := engine.Prepare(engine.Host{}, request, engine.Oracle{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := job.Run()
	if err != nil || result.HeldOut != nil || strings.Contains(job.Pick.Why, "held-out") {
		t.Errorf("got %v, with the reason %q", err, job.Pick.Why)
	}
}
