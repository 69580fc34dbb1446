package class

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/exercise"
)

const hidden = `{"kind": "discover", "title": "Hidden", "target": {"format": "re", "text": "(a|b)*b"},
	"limits": {"queries": 3}}`

func question(text string) Question { return Question{exercise.Query{Text: text}} }

func TestMarksReachTheTeacher(t *testing.T) {
	h := newClass(t, build("Ends in b", "(a|b)*b"), build("=Only a", "a+"))
	equal(t, "students' link", h.Get(t, http.StatusFound, "c/"+strings.ToUpper(h.id)).Header.Get("Location"),
		"../#class="+h.id)
	zoe, emile := h.joins(" Zoe  10"), h.joins("Émile")
	h.joins("=1+1")
	h.want(http.StatusConflict, "", "POST /students", Joining{"ZOE 10"})
	h.want(http.StatusBadRequest, "", "POST /students", Joining{" \t"})
	h.submits(zoe, 1, expression("a*b"))
	h.submits(zoe, 1, expression("(a*b)+"))
	h.submits(emile, 1, expression("a*b|a"))
	h.submits(emile, 1, expression("(a|b)*"))
	equal(t, "score", *h.submits(zoe, 2, expression("aa*")).Score, 100)
	equal(t, "CSV", h.csv(), "student,score,1. Ends in b,2. '=Only a\n'=1+1,0,,\nÉmile,0,0,\nZoe 10,100,100,100\n")
	marks := h.register()
	equal(t, "commonest", marks.Exercises[0].Mistakes[0], Mistake{Text: "bb", Students: 2})
	script := get[Script](h, h.teacher, "GET /students/"+marks.Students[2].ID, nil)
	equal(t, "first attempt", script.Items[0].History[0].Mark.Findings[0].Text, "bb")
}

func TestMistakesAreCountedInTheAuthorsLetters(t *testing.T) {
	h := newClass(t, `{"kind": "build", "target": {"format": "re", "text": "a+b"}, "rename": true}`)
	const students = 6
	for i := range students {
		key := h.joins(fmt.Sprint("Student ", i))
		letters := get[View](h, key, "GET ", nil).Items[0].Posed.Alphabet
		h.submits(key, 1, expression(letters[0]+"*"+letters[1]))
	}
	equal(t, "mistake", h.register().Exercises[0].Mistakes[0], Mistake{Text: "b", Accepted: true, Students: students})
}

func TestAttemptsAreCountedOnce(t *testing.T) {
	h := newClass(t, build("A", "a+"))
	h.want(http.StatusOK, h.teacher, "PATCH ", `{"attempts": 3}`)
	key, first := h.joins("A"), expression("a")
	first.ID = "first"
	equal(t, "repeats taken", h.race(8, key, "POST /work/1/answers", func(int) any { return first }), 8)
	equal(t, "others taken", h.race(8, key, "POST /work/1/answers", func(int) any { return expression("aa") }), 2)
	h.want(http.StatusOK, h.teacher, "PATCH ", `{"closed": true}`)
	equal(t, "attempts", h.submits(key, 1, first).Work.Attempts, 3)
	equal(t, "rules", h.register().Rules, Rules{Attempts: 3, Closed: true})
	h.want(http.StatusBadRequest, h.teacher, "PATCH ", `{"tries": 1}`)
}

func TestAnAnswerKeptOfflineReplacesNoLaterOne(t *testing.T) {
	h := newClass(t, build("A", "a+"))
	key, earlier := h.joins("A"), expression("a")
	h.submits(key, 1, expression("aa*"))
	earlier.Age = time.Hour.Milliseconds()
	p := h.submits(key, 1, earlier)
	equal(t, "score", *p.Score, 100)
	equal(t, "attempts", p.Work.Attempts, 2)
}

func TestAClosedClassTakesNothing(t *testing.T) {
	h := newClass(t, hidden)
	key := h.joins("A")
	h.want(http.StatusOK, h.teacher, "PATCH ", `{"locked": true}`)
	h.want(http.StatusForbidden, "", "POST /students", Joining{"B"})
	h.want(http.StatusNoContent, key, "PUT /work/1/draft", Sketch{Draft: &exercise.Answer{Text: "a"}, Hints: 1})
	h.want(http.StatusOK, h.teacher, "PATCH ", `{"locked": false, "closed": true}`)
	h.want(http.StatusForbidden, "", "POST /students", Joining{"B"})
	h.want(http.StatusForbidden, key, "POST /work/1/answers", expression("a"))
	h.want(http.StatusForbidden, key, "POST /work/1/queries", question("a"))
	h.want(http.StatusForbidden, key, "PUT /work/1/draft", Sketch{})
	equal(t, "draft", get[View](h, key, "GET ", nil).Items[0].Work.Draft.Text, "a")
}

func TestTheServerCountsQueries(t *testing.T) {
	h := newClass(t, hidden)
	key := h.joins("A")
	h.want(http.StatusBadRequest, key, "POST /work/1/queries", question("z"))
	equal(t, "reply", get[Progress](h, key, "POST /work/1/queries", question("ab")).Work.Replies[0].Accepted, true)
	equal(t, "respelt", len(get[Progress](h, key, "POST /work/1/queries", question(" a b")).Work.Queries), 1)
	equal(t, "taken", h.race(9, key, "POST /work/1/queries", func(i int) any {
		return question(strings.Repeat("a", i+1))
	}), 2)
	equal(t, "log", len(get[Progress](h, key, "POST /work/1/queries", question("ab")).Work.Queries), 3)

	// Neither a log of one's own nor handing in gets another reply.
	guess := expression("b")
	guess.Answer.Queries = []exercise.Query{{Text: "bb"}}
	mark := h.submits(key, 1, guess).Work.Mark
	if len(mark.Findings) != 1 || mark.Findings[0].Text != "ab" || len(mark.Notes) > 0 {
		t.Errorf("the feedback tells more than the log: %+v", mark)
	}
	equal(t, "score", *h.submits(key, 1, expression("(a*b)+")).Score, 100)
}

func TestMendingMarksAgain(t *testing.T) {
	first, second := build("First", "a+"), build("Second", "b+")
	h := newClass(t, first, second, hidden)
	key := h.joins("A")
	h.submits(key, 1, expression("a*"))
	h.submits(key, 2, expression("b+"))
	h.want(http.StatusOK, key, "POST /work/3/queries", question("b"))

	mend := func(items ...string) {
		h.want(http.StatusNoContent, h.teacher, "PUT /set", setOf(items...))
		h.settled(key, 1)
	}
	mend(strings.Replace(hidden, "*b", "*a", 1), build("First", "a*"))
	equal(t, "reply", h.settled(key, 3).Work.Replies[0].Accepted, false)
	equal(t, "mended", h.csv(), "student,score,1. Hidden,2. First\nA,50,,100\n")
	h.want(http.StatusNotFound, key, "POST /work/2/answers", expression("b"))

	mend(build("First", "a*"), second)
	h.settled(key, 2)
	equal(t, "restored", h.csv(), "student,score,1. First,2. Second\nA,100,100,100\n")

	h.want(http.StatusBadRequest, h.teacher, "PUT /set", setOf(build("First", "(a")))
	h.want(http.StatusNoContent, h.teacher, "POST /marks", nil)
	h.settled(key, 1)
	equal(t, "marked again", *h.settled(key, 2).Score, 100)
}

func TestAnAnswerOnDiskIsMarkedAfterARestart(t *testing.T) {
	h := newClass(t, build("A", "a+"))
	key := h.joins("A")
	h.end() // As if the server died before it could mark.
	equal(t, "pending", get[Progress](h, key, "POST /work/1/answers", expression("aa*")).Work.Pending, true)
	equal(t, "before", h.csv(), "student,score,1. A\nA,,\n")
	h.stop()
	h.start()
	equal(t, "after", h.csv(), "student,score,1. A\nA,100,100\n")
}

func TestAPlatformsClassReportsEachScore(t *testing.T) {
	h := newClass(t, build("A", "a+"))
	set := get[exercise.Set](h, h.teacher, "GET /set", nil)
	var key string
	h.update(func(tx *bbolt.Tx) (err error) {
		h.id, _ = Create(tx, set, true)
		h.teacher, _ = Grant(tx, h.id, Pass{Role: Author})
		student, _ := Enrol(tx, h.id, "7", "")
		key, err = Grant(tx, h.id, Pass{Role: Student, Student: student})
		return err
	})
	h.want(http.StatusForbidden, "", "GET ", nil)
	h.want(http.StatusForbidden, "", "POST /students", Joining{"B"})
	h.submits(key, 1, expression("a*b*"))
	h.submits(key, 1, expression("a+"))
	h.want(http.StatusNoContent, h.teacher, "PUT /set", setOf(build("A", "a+"), build("B", "b+")))
	if got := h.book.scores; len(got) != 3 || got[0] == 100 || !slices.Equal(got[1:], []int{100, 50}) {
		t.Errorf("the gradebook heard %v", got)
	}
}

func TestCostlyJobsLeaveTheFirstLaneFree(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	jobs, stuck, ended := 2*cap(lanes[0].slots), make(chan bool), make(chan error)
	for range jobs {
		go func() {
			_, err := compute(ctx, func(b *budget.Budget) (int, error) {
				if err := b.Spend(int(lanes[1].work) + 1); err != nil {
					return 0, err
				}
				select {
				case stuck <- true:
				case <-ctx.Done():
				}
				<-ctx.Done()
				return 0, nil
			})
			ended <- err
		}()
	}
	<-stuck
	h := newClass(t, build("A", "a+"))
	equal(t, "score", *h.submits(h.joins("A"), 1, expression("a+")).Score, 100)
	cancel()
	for range jobs {
		equal(t, "a stopped job", <-ended, context.Canceled)
	}
}

func TestAPanicEndsOnlyItsJob(t *testing.T) {
	_, err := compute(t.Context(), func(*budget.Budget) (int, error) { panic("a fault") })
	if err == nil || !strings.Contains(err.Error(), "a fault") {
		t.Errorf("got %v", err)
	}
}

func TestLimitsAreRefused(t *testing.T) {
	h := newClass(t, build("A", "a+"))
	key := h.joins("A")
	h.want(http.StatusRequestEntityTooLarge, key, "POST /work/1/answers", expression(strings.Repeat("a", MaxAnswer)))
	h.want(http.StatusBadRequest, key, "POST /work/1/answers", "{")
	h.want(http.StatusBadRequest, key, "POST /work/1/answers", expression(" "))
	h.Want(t, http.StatusRequestEntityTooLarge, "POST", "api/classes", strings.Repeat(" ", MaxSet+1))
	h.Want(t, http.StatusBadRequest, "POST", "api/classes",
		setOf(slices.Repeat([]string{build("A", "a")}, MaxExercises+1)...))
	h.Want(t, http.StatusForbidden, "POST", "api/classes", setOf(build("A", "a")), "Sec-Fetch-Site", "cross-site")
	faulty := `{"kind": "build", "target": {"format": "re", "text": "a"},
		"alternatives": [{"target": {"format": "re", "text": "(a"}}]}`
	refusal := h.Want(t, http.StatusBadRequest, "POST", "api/classes", setOf(build("A", "a"), faulty)).Field("error")
	equal(t, refusal, strings.HasPrefix(refusal, "Exercise 2: variant 2: the target cannot be read"), true)
}
