package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// Work is the budget of one call of this package: a few seconds, natively.
const Work = 1 << 29

// A kind holds the rules of one [Kind]. Each function gets a student's variant.
// An error is the author's to mend, unless it is the budget's: a fault in an
// answer is a mark.
type kind struct {
	pose  func(*budget.Budget, Exercise, *Posed) error
	grade func(*budget.Budget, Exercise, Answer) (Mark, error)
	vet   func(*budget.Budget, Exercise) (Vetting, error)
}

var kinds = map[Kind]kind{
	Build:    {poseBuild, gradeBuild, vetBuild},
	Refute:   {poseRefute, gradeRefute, vetRefute},
	Teach:    {poseTeach, gradeTeach, vetTeach},
	Predict:  {posePredict, gradePredict, vetPredict},
	Discover: {poseDiscover, gradeDiscover, vetDiscover},
}

// kindOf returns the rules for an exercise, or the fault in its kind or its limits.
func kindOf(e Exercise) (kind, error) {
	k, ok := kinds[e.Kind]
	if !ok {
		return k, unknownKind(e.Kind)
	}
	return k, e.Limits.check()
}

func unknownKind(k Kind) error {
	return word.Errorf(0, "%s is not a kind of exercise; they are build, teach, refute, predict and discover",
		word.Excerpt(string(k)))
}

// Pose returns what a student may see of a variant. See [Set.Variant].
func Pose(b *budget.Budget, e Exercise) (Posed, error) {
	posed := Posed{Kind: e.Kind, Title: e.Title, Lesson: e.Lesson, Prompt: e.Prompt, Hints: e.Hints}
	k, err := kindOf(e)
	if err == nil {
		err = k.pose(b, e, &posed)
	}
	return posed, err
}

// Grade marks an answer to a variant. One that cannot be read scores 0, and one
// that cannot be judged within the budget is [Mark.Unjudged]. Each is told why.
func Grade(b *budget.Budget, e Exercise, answer Answer) (Mark, error) {
	k, err := kindOf(e)
	if err != nil {
		return Mark{}, err
	}
	if answer.Blank() {
		return Mark{Summary: "There is no answer."}, nil
	}
	mark, err := k.grade(b, e, answer)
	if errors.Is(err, budget.ErrExhausted) {
		const why = "This answer is too complex to judge within the budget, so it has no score."
		return Mark{Unjudged: true, Summary: why + " It may be right or wrong. Try a smaller or simpler one."}, nil
	}
	return mark, err
}

// Unreadable is the mark of an answer that a reader refused.
func Unreadable(err error) Mark {
	e, ok := errors.AsType[*word.Error](err)
	if !ok {
		e = &word.Error{Message: err.Error()}
	}
	return Mark{Summary: "The answer cannot be read: " + strings.TrimSuffix(e.Error(), ".") + ".", Error: e}
}

// Vet says whether each variant of an exercise can be solved. The exercise's own problem is variant 1.
func Vet(b *budget.Budget, e Exercise) (Review, error) {
	k, err := kindOf(e)
	if err != nil {
		return Review{}, err
	}
	rank := map[Solvability]int{Solvable: 1, Unsettled: 2, Unsolvable: 3}
	var review Review
	several := len(e.Alternatives) > 0
	for i := range 1 + len(e.Alternatives) {
		v, err := vetVariant(b, k, e.alternative(i))
		if err != nil && several {
			err = fmt.Errorf("variant %d: %s", i+1, err.Error())
		}
		if err != nil {
			return Review{}, err
		}
		if several && v.Solvable != Solvable {
			v.Reason = fmt.Sprintf("Variant %d: %s", i+1, v.Reason)
		}
		review.Variants = append(review.Variants, v)
		if rank[v.Solvable] > rank[review.Solvable] {
			review.Vetting = v
		}
	}
	return review, nil
}

func vetVariant(b *budget.Budget, k kind, e Exercise) (Vetting, error) {
	v, err := k.vet(b, e)
	if errors.Is(err, budget.ErrExhausted) {
		v, err = Vetting{Solvable: Unsettled, Reason: "It takes too much work to tell whether this can be solved."}, nil
	}
	return v, cmp.Or(e.checkRenaming(), err)
}

// Total returns the score of a set: the mean of its marks, rounded down, so that it is 100
// only if every answer is right. If one of the marks has no score, the set has none.
func Total(marks ...Mark) (score int, scored bool) {
	for _, mark := range marks {
		if mark.Unjudged {
			return 0, false
		}
		score += mark.Score
	}
	return score / max(1, len(marks)), true
}
