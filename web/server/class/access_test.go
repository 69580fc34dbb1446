package class

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/web/server/bolt"
)

var studentsRoutes = []string{"GET /work/1", "POST /work/1/answers", "POST /work/1/queries", "PUT /work/1/draft"}

func teachersRoutes(student string) []string {
	return []string{
		"GET /marks", "GET /marks.csv", "POST /marks", "GET /set", "PUT /set", "PATCH ", "DELETE ",
		"GET /students/" + student, "DELETE /students/" + student, "POST /students/" + student + "/key",
	}
}

func (h *host) grants(pass Pass) (key string) {
	h.update(func(tx *bbolt.Tx) (err error) {
		key, err = Grant(tx, h.id, pass)
		return err
	})
	return key
}

func TestEachRouteWantsItsOwnKey(t *testing.T) {
	h := newClass(t, hidden)
	key := h.joins("A")
	id := h.register().Students[0].ID
	other := *h
	made := h.Want(t, http.StatusOK, "POST", "api/classes", setOf(hidden))
	other.id = made.Field("id")
	_, otherTeacher, _ := strings.Cut(made.Field("teacher"), "&teacher=")
	expired := h.grants(Pass{Role: Author, Expires: time.Now().Add(-time.Second)})
	strangers := []string{"", "x", id, HashKey(key), HashKey(h.teacher), other.joins("A"), otherTeacher, expired}

	for _, route := range append(teachersRoutes(id), studentsRoutes...) {
		for _, stranger := range strangers {
			h.want(http.StatusUnauthorized, stranger, route, "{}")
		}
	}
	for _, route := range teachersRoutes(id) {
		h.want(http.StatusForbidden, key, route, "{}")
	}
	for _, route := range studentsRoutes {
		h.want(http.StatusForbidden, h.teacher, route, "{}")
	}
	marker := h.grants(Pass{Role: Marker})
	h.want(http.StatusOK, marker, "GET /marks", nil)
	h.want(http.StatusForbidden, marker, "GET /set", nil)
	h.want(http.StatusForbidden, marker, "PUT /set", setOf(hidden))
}

func TestAStudentHasOnlyTheirOwnWork(t *testing.T) {
	h := newClass(t, build("A", "a+"))
	first, second := h.joins("First"), h.joins("Second")
	h.submits(first, 1, expression("a(a)(a)"))
	h.submits(second, 1, expression("a"))
	for _, key := range []string{second, ""} {
		if body := h.want(http.StatusOK, key, "GET ", nil).Body; strings.Contains(body, "a(a)(a)") ||
			strings.Contains(body, "First") {
			t.Errorf("another's work is in %s", body)
		}
	}
	id := h.register().Students[0].ID
	renewed := get[Joined](h, h.teacher, "POST /students/"+id+"/key", nil).Key
	h.want(http.StatusUnauthorized, first, "GET ", nil)
	equal(t, "answer", h.settled(renewed, 1).Work.Answer.Text, "a(a)(a)")

	h.want(http.StatusNoContent, h.teacher, "DELETE /students/"+id, nil)
	h.want(http.StatusUnauthorized, renewed, "GET ", nil)
	_ = h.store.View(func(tx *bbolt.Tx) error {
		k := tx.Bucket(bolt.Classes).Bucket([]byte(h.id))
		return k.ForEachBucket(func(name []byte) error {
			return k.Bucket(name).ForEach(func(key, value []byte) error {
				if strings.Contains(string(key)+string(value), id) {
					t.Errorf("%s keeps something of a deleted student", name)
				}
				return nil
			})
		})
	})
	equal(t, "attempts of a namesake", h.settled(h.joins("First"), 1).Work.Attempts, 0)

	h.want(http.StatusNoContent, h.teacher, "DELETE ", nil)
	h.want(http.StatusNotFound, second, "GET ", nil)
}

func TestNoKeyIsStored(t *testing.T) {
	h := newClass(t, build("A", "a+"))
	key := h.joins("Findable")
	h.stop()
	file, _ := os.ReadFile(filepath.Join(h.folder, bolt.File))
	for text, stored := range map[string]bool{"Findable": true, key: false, h.teacher: false} {
		equal(t, text, strings.Contains(string(file), text), stored)
	}
}

// Each secret is a name or a comment that a student has no way to make.
func TestAStudentIsSentNoTarget(t *testing.T) {
	const target = `"target": {"format": "cfg", "text": "# SECRET\nSECRET -> a SECRET b | a b"}`
	h := newClass(t,
		`{"id": "SECRET", "kind": "build", `+target+`, "aside": {"learner": "SECRET"}}`,
		`{"kind": "teach", "learner": "congruential", "sample": "# SECRET\naabb", `+target+`}`,
		`{"kind": "refute", "hypothesis": {"format": "fsa", "text": "# SECRET\nstart p\nfinal p\np a -> p"}, `+target+`}`,
		`{"kind": "predict", "learner": "congruential", "sample": "# a SECRET note\nab", "step": 2, `+target+`}`,
		`{"kind": "discover", "limits": {"queries": 2}, `+target+`}`,
		`{"kind": "build", "prompt": "ONE", `+target+`, "alternatives": [{"prompt": "OTHER"}]}`)
	set := get[exercise.Set](h, h.teacher, "GET /set", nil)
	received := h.want(http.StatusOK, "", "GET ", nil).Body
	equal(t, "a variant is shown to a visitor", strings.Contains(received, "ONE") || strings.Contains(received, "OTHER"),
		false)
	key := h.joins("A")
	received += h.want(http.StatusOK, key, "POST /work/5/queries", Question{exercise.Query{Format: "re", Text: "ab"}}).Body
	for i, e := range set.Items {
		review, err := exercise.Vet(budget.New(exercise.Work, nil), e)
		if err != nil {
			t.Fatal(err)
		}
		right := *review.Variants[0].Solution
		right.Text = strings.ReplaceAll(right.Text, "SECRET", "S")
		for _, answer := range []exercise.Answer{{Text: "ab"}, {Text: "(("}, right} {
			p := h.submits(key, i+1, Submission{Answer: answer})
			if e.Kind == exercise.Teach && p.Work.Mark.Model != "" {
				t.Error("a learner's grammar is sent")
			}
			text, _ := json.Marshal(p)
			received += string(text)
		}
		equal(t, fmt.Sprint("the score of exercise ", i+1), h.settled(key, i+1).Work.Mark.Score, 100)
	}
	received += h.want(http.StatusOK, key, "GET ", nil).Body
	for _, secret := range []string{"SECRET", set.ID, set.Items[1].ID} {
		if at := strings.Index(received, secret); at >= 0 {
			t.Errorf("a student is sent %s", received[max(0, at-60):at+len(secret)])
		}
	}
	equal(t, "one variant is sent", strings.Contains(received, "ONE") != strings.Contains(received, "OTHER"), true)
}
