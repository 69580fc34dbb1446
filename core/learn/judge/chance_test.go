package judge_test

import (
	"math"
	"testing"
)

func TestCoincidencesOverFewSymbolsDoNotPay(t *testing.T) {
	for _, c := range []struct{ examples, meant, rival string }{
		{"bb abb bab bba abab baab aabba ababa baaab", `a*ba*ba*`, `a*ba*ba?`},
		{"b ab ba aab aba baa aabaa", `a*ba*`, `a?a?ba?a?`},
		{"aa ab ba bb aaa aba bab bba abb aaab abab bbba baab", `[ab]{2,}`, `[ab]{2,4}`},
		{"b bb aaa baaa abaa aaba aaab ababa aaaaaa babbaab", `(b|ab*ab*a)+`, `b*(a(ba?|a)b?a)*b?|babbaab`},
	} {
		j := judgeOf(t, c.examples)
		if meant, rival := bits(t, j, c.meant), bits(t, j, c.rival); rival <= meant || math.IsInf(rival, 1) {
			t.Errorf("%s has %v bits, and %s %v", c.meant, meant, c.rival, rival)
		}
	}
}

func TestATaughtJudgeCountsLessOfTheSample(t *testing.T) {
	j, m := judgeOf(t, "ab aab bab abab"), read(t, `[ab]*ab`)
	whole, _ := j.Score(nil, m)
	if got, _ := j.Taught().Score(nil, m); got.Model != whole.Model || math.Abs(got.Sample-0.6*whole.Sample) > 1e-9 {
		t.Errorf("got %+v, from %+v", got, whole)
	}
}
