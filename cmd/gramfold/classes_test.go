//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/class"
	"github.com/gramfold/gramfold/web/server/servertest"
)

const (
	classSet = `{"version": 2, "kind": "build", "title": "Week 1\u001b[2J", "prompt": "Give a model.",
		"target": {"format": "re", "text": "ab*a"}}`
	classAnswer = "ab*a|aa"
)

// A course is a class with one student.
type course struct {
	class.Created
	student class.Joined
}

func ask[T any](t *testing.T, p *servertest.Process, status int, method, path, key, body string) (reply T) {
	t.Helper()
	text := p.Want(t, status, method, "api/classes"+path, body, "Authorization", "Bearer "+key).Body
	if err := json.Unmarshal([]byte(text), &reply); err != nil && text != "" {
		t.Fatal(err)
	}
	return reply
}

func newCourse(t *testing.T, p *servertest.Process) (c course) {
	t.Helper()
	c.Created = ask[class.Created](t, p, http.StatusOK, http.MethodPost, "", "", classSet)
	c.student = c.join(t, p, http.StatusOK, "First Student")
	return c
}

func (c course) join(t *testing.T, p *servertest.Process, status int, name string) class.Joined {
	t.Helper()
	return ask[class.Joined](t, p, status, http.MethodPost, "/"+c.ID+"/students", "", fmt.Sprintf(`{"name": %q}`, name))
}

func (c course) teacherKey() string {
	_, key, _ := strings.Cut(c.Teacher, "&teacher=")
	return key
}

func (c course) submit(t *testing.T, p *servertest.Process, status int) {
	t.Helper()
	ask[any](t, p, status, http.MethodPost, "/"+c.ID+"/work/1/answers", c.student.Key,
		fmt.Sprintf(`{"answer": {"format": "re", "text": %q}}`, classAnswer))
}

func (c course) hasFullMarks(t *testing.T, p *servertest.Process) {
	t.Helper()
	got := class.Progress{Work: class.Work{Pending: true}}
	for got.Work.Pending {
		got = ask[class.Progress](t, p, http.StatusOK, http.MethodGet, "/"+c.ID+"/work/1", c.student.Key, "")
	}
	if got.Score == nil || *got.Score != 100 {
		t.Errorf("got %+v", got)
	}
}

func (c course) isNotIn(t *testing.T, text string) {
	t.Helper()
	for _, secret := range []string{c.teacherKey(), c.student.Key, "First Student", "ab*a"} {
		if strings.Contains(text, secret) {
			t.Errorf("%q is in %q", secret, text)
		}
	}
}

func TestClassesAreListedDeletedAndRestored(t *testing.T) {
	data, restored := t.TempDir(), t.TempDir()
	p := startServer(t, data)
	kept := newCourse(t, p)
	kept.submit(t, p, http.StatusOK)
	var gone []course
	for form := range 4 {
		c := newCourse(t, p)
		address := []string{strings.ToUpper(c.ID), c.URL + "/", c.Teacher, c.student.URL}[form]
		operate(t, data, 2, "", "delete", "link", address)
		c.isNotIn(t, operate(t, data, 0, "Deleted class "+c.ID, "delete", "class", address))
		c.isNotIn(t, operate(t, data, 2, "no class has this id", "delete", "class", address))
		c.submit(t, p, http.StatusNotFound)
		gone = append(gone, c)
	}
	kept.isNotIn(t, operate(t, data, 2, "neither the id nor", "delete", "class", kept.teacherKey()))
	list := regexp.MustCompile(`^ID .*\n` + kept.ID + `  \d{4}-\d\d-\d\d  1 +link +Week 1[^\x1b]*\nThe store uses .*B\n$`)
	if got := operate(t, data, 0, "of 1GB", "classes"); !list.MatchString(got) {
		t.Errorf("the list is %q", got)
	}

	copied := filepath.Join(restored, bolt.File)
	operate(t, data, 0, "", "backup", copied)
	file, err := os.ReadFile(copied)
	if err != nil {
		t.Fatal(err)
	}
	for _, absent := range []string{gone[0].ID, gone[3].ID, kept.teacherKey(), kept.student.Key} {
		if strings.Contains(string(file), absent) {
			t.Errorf("the backup holds %q", absent)
		}
	}
	if got := operate(t, restored, 0, "", "classes"); !list.MatchString(got) {
		t.Errorf("with no server, the list is %q", got)
	}
	p = startServer(t, restored)
	kept.hasFullMarks(t, p)
	ask[class.Marks](t, p, http.StatusOK, http.MethodGet, "/"+kept.ID+"/marks", kept.teacherKey(), "")
}

func TestAFullStoreStillTakesAnswers(t *testing.T) {
	data := t.TempDir()
	p := startServer(t, data, "--max-store", "2MB")
	c, other := newCourse(t, p), newCourse(t, p)
	var links []string
	for n := range 100 {
		if id, err := p.Shorten(servertest.Numbered(n, 40_000)); err == nil {
			links = append(links, id)
		}
	}
	last := servertest.Numbered(100, 10)
	if got := p.Post(t, http.StatusInsufficientStorage, last).Field("error"); !strings.Contains(got, "no room") {
		t.Errorf("the refusal is %q", got)
	}
	ask[any](t, p, http.StatusInsufficientStorage, http.MethodPost, "", "", classSet)
	c.join(t, p, http.StatusOK, "Second Student")
	c.submit(t, p, http.StatusOK)
	c.hasFullMarks(t, p)
	if err := p.Stop(syscall.SIGTERM); err != nil || strings.Count(p.Log, "raise --max-store") != 1 {
		t.Errorf("the log is %q and the error %v", p.Log, err)
	}
	c.isNotIn(t, p.Log)

	// Past the cap itself, only reading and deleting go on.
	p = startServer(t, data, "--max-store", "1MB")
	c.submit(t, p, http.StatusInsufficientStorage)
	c.hasFullMarks(t, p)
	ask[any](t, p, http.StatusNoContent, http.MethodDelete, "/"+other.ID, other.teacherKey(), "")
	for _, id := range links[5:] {
		operate(t, data, 0, "", "delete", "link", id)
	}
	c.submit(t, p, http.StatusOK)
	p.Post(t, http.StatusOK, last)
	_ = p.Stop(os.Kill)
	c.isNotIn(t, p.Log)
}
