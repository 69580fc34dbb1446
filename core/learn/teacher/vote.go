package teacher

import (
	"fmt"
	"strconv"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// A program may be flaky, so its answers are votes. An answer stands once it leads by a
// margin, which is 1 at first: a steady program is asked again only where an answer
// is surprising, and then once. The margin grows when the first contradiction shows,
// and each time that an answer which had stood is overturned. The learner then starts
// again from the answers that the teacher holds, so it needs no way to unlearn one.

// A tally counts the answers to one query, by Boyer and Moore's majority vote:
// each that differs from the leader cancels one that agreed with it.
type tally struct{ votes, lead int32 }

// cancelled is the number of pairs of answers that contradict each other.
func (t tally) cancelled() int32 { return (t.votes - t.lead) / 2 }

// Votes says how much a program was asked again.
type Votes struct {
	Repeats   int // askings of a word after its first
	Overruled int // answers that others to the same query outvoted
}

// Note returns a sentence for a result, or "" if no answer was overruled.
func (v Votes) Note() string {
	if v.Overruled == 0 {
		return ""
	}
	return fmt.Sprintf("The teacher is flaky: asking again overruled %s, at a cost of %s.",
		word.Counted(v.Overruled, "answer"), word.Counted(v.Repeats, "more asking"))
}

// Stats returns the counts that are not 0.
func (v Votes) Stats() (stats []model.Property) {
	if v.Repeats > 0 {
		stats = append(stats, model.Property{Key: "repeated-queries", Value: strconv.Itoa(v.Repeats)})
	}
	if v.Overruled > 0 {
		stats = append(stats, model.Property{Key: "overruled-answers", Value: strconv.Itoa(v.Overruled)})
	}
	return stats
}

// An election holds the rules and the totals of all the votes of one teacher.
type election struct {
	Votes
	margin int32
	// doubted is set when the margin has proved too small.
	doubted bool
}

// settled reports whether an answer leads by a margin. One that has been contradicted needs more.
func (e *election) settled(t tally, margin int32) bool {
	if t.cancelled() > 0 {
		margin = max(e.margin+1, 3)
	}
	return t.lead >= margin
}

// cast adds an answer to a tally, and reports whether it is now the leader.
func (e *election) cast(t *tally, agrees bool) (leads bool) {
	t.votes++
	if !agrees && t.lead > 0 {
		t.lead--
		e.Overruled++
		e.doubted = e.doubted || e.margin == 1
		return false
	}
	t.lead++
	e.doubted = e.doubted || !agrees && t.cancelled() >= e.margin
	return true
}

// widen raises the margin if it has proved too small, and reports whether it did.
func (e *election) widen() bool {
	if !e.doubted {
		return false
	}
	e.margin, e.doubted = e.margin+1, false
	return true
}

// Voting is given up when a quarter of the answers to one query are overruled, or a fifth of all
// answers. The least counts keep a program that errs once in twenty from meeting either by chance.
const (
	leastCancelled = 8
	leastOverruled = 20
)

// hopeless says why no vote can be trusted, given the latest tally and the number of
// distinct queries. It returns "" if votes can go on.
func (e *election) hopeless(t tally, queries int) string {
	switch asked := queries + e.Repeats; {
	case t.cancelled() >= leastCancelled && 4*t.cancelled() > t.votes:
		return fmt.Sprintf("asking %d times gave no clear majority", t.votes)
	case e.Overruled >= leastOverruled && 5*e.Overruled > asked:
		return fmt.Sprintf("%d of all its %d answers contradict others, which is too many for a vote", e.Overruled, asked)
	}
	return ""
}

// flakyError is the error for a source that has both accepted and rejected a word.
func flakyError(name, why string) error {
	return fmt.Errorf("the teacher is flaky: it has both accepted and rejected %s, and %s", name, why)
}
