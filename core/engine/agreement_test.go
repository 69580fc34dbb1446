package engine

import (
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/format"
)

func TestAnEarlierWitnessIsGivenOnlyWhileItIsTheShortest(t *testing.T) {
	const nested = "S -> a S b | a b"
	target, err := format.Read("cfg", nested, nil)
	if err != nil {
		t.Fatal(err)
	}
	job := &Job{}
	job.Target, _ = AsLanguage(target)
	for _, c := range [][2]string{
		{"S -> a b | a a b b", "Rejects “aaabbb”, which the target accepts."},
		{"S -> a b | a a b b | a a a a b b b b", "Rejects “aaabbb”, which the target accepts."},
		{"S -> a b", "Rejects “aabb”, which the target accepts."},
		{"S -> a T b | a b | c\nT -> a T b | a b", "Accepts “c”, which the target rejects."},
		{nested, "Agrees with the target up to length 100."},
	} {
		hypothesis, err := format.Read("cfg", c[0], nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := job.Judge(Host{}, hypothesis).Text; !strings.HasPrefix(got, c[1]) {
			t.Errorf("%q: got %s, want %s", c[0], got, c[1])
		}
	}
}
