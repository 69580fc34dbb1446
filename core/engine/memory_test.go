package engine_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
)

// A drawer writes the line of a sample that has a number.
type drawer func(random *rand.Rand, number int) string

func structure(random *rand.Rand, _ int) string {
	n := func() int { return random.IntN(500) }
	return fmt.Sprintf("BA(FA(the%d, FA(big%d, cat%d)), FA(sees%d, name%d))", n(), n(), n(), n(), n())
}

var grammatical = regexp.MustCompile(`^(d. (a. )*n. (p. d. (a. )*n. )*)v. (d. (a. )*n. (p. d. (a. )*n. )*)$`)

// sentence shuffles the words of every other line.
func sentence(random *rand.Rand, number int) string {
	var words []string
	add := func(kind string, count int) { words = append(words, fmt.Sprint(kind, random.IntN(count), " ")) }
	phrase := func() {
		for more := true; more; {
			for add("d", 5); random.IntN(3) == 0; {
				add("a", 5)
			}
			add("n", 10)
			if more = random.IntN(4) == 0; more {
				add("p", 3)
			}
		}
	}
	phrase()
	add("v", 5)
	phrase()
	if number%2 == 1 {
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	}
	if line := strings.Join(words, ""); !grammatical.MatchString(line) {
		return "- " + line
	}
	return "+ " + strings.Join(words, "")
}

func abbadingoLine(random *rand.Rand, number int) string {
	if number == 0 {
		return fmt.Sprint(manyLines-1, " 2")
	}
	bits := fmt.Sprintf("%020b", random.IntN(1<<20))
	return fmt.Sprint(strings.Count(bits[:3], "1")%2, " 20 ", strings.Join(strings.Split(bits, ""), " "))
}

func loneEvent(random *rand.Rand, number int) string {
	if number == 0 {
		return "case,activity"
	}
	return fmt.Sprintf("case%d,step%d", number, random.IntN(9))
}

func price(random *rand.Rand, _ int) string {
	return fmt.Sprintf("$%d,%03d.%02d", 1+random.IntN(999), random.IntN(1000), random.IntN(100))
}

const manyLines = 100_000

// The limits are on all that a run allocates, garbage too, which unlike its peak is the same each time.
func TestLargeSamplesAllocateLittleForEachLine(t *testing.T) {
	for _, c := range []struct {
		name, learner string
		draw          drawer
		lines, limit  uint64
	}{
		{"structures", "rigid", structure, manyLines, 450},
		{"bits", "rpni", abbadingoLine, manyLines, 480},
		{"cases", "history", loneEvent, manyLines, 520},
		{"prices", "format", price, manyLines, 700},
		{"sentences", "edsm", sentence, 3000, 8000},
	} {
		var text strings.Builder
		random := rand.New(rand.NewPCG(1, 1))
		for number := range int(c.lines) {
			text.WriteString(c.draw(random, number) + "\n")
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := engine.Learn(engine.Host{}, engine.LearnRequest{Learner: c.learner, Examples: text.String()}, nil)
		runtime.ReadMemStats(&after)
		if each := (after.TotalAlloc - before.TotalAlloc) / c.lines; err != nil || each > c.limit {
			t.Errorf("%s on %s allocates %d bytes a line, and the limit is %d (%v)", c.learner, c.name, each, c.limit, err)
		}
	}
}
