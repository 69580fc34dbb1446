package class

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/servertest"
)

// A host is a server with one class.
type host struct {
	servertest.Host
	*Classes
	t           *testing.T
	folder      string
	id, teacher string
	book        *book
	stop        func()
}

// A book is a gradebook that remembers each report.
type book struct {
	noGradebook
	sync.Mutex
	scores []int
}

func (b *book) Report(_ *bbolt.Tx, r Result) error {
	b.Lock()
	defer b.Unlock()
	b.scores = append(b.scores, r.Score)
	return nil
}

func (h *host) start() {
	store, err := bolt.Open(h.folder)
	if err != nil {
		h.t.Fatal(err)
	}
	h.Classes = New(store, Options{Gradebook: h.book, Log: func(err error) { h.t.Error(err) }})
	ctx, cancel := context.WithCancel(context.Background())
	h.Run(ctx)
	s := httptest.NewServer(server.New(server.Options{Store: store, Extensions: []server.Extension{h.Routes}}))
	h.Host = servertest.Host(s.URL + "/")
	h.stop = sync.OnceFunc(func() {
		cancel()
		h.end()
		s.Close()
		_ = store.Close()
	})
	h.t.Cleanup(h.stop)
}

func setOf(items ...string) string {
	return `{"version": 2, "kind": "set", "title": "Week 1", "items": [` + strings.Join(items, ",") + `]}`
}

func build(title, target string) string {
	return fmt.Sprintf(`{"kind": "build", "title": %q, "target": {"format": "re", "text": %q}}`, title, target)
}

func newClass(t *testing.T, items ...string) *host {
	h := &host{t: t, folder: t.TempDir(), book: &book{}}
	h.start()
	made := h.Want(t, http.StatusOK, "POST", "api/classes", setOf(items...))
	h.id = made.Field("id")
	_, h.teacher, _ = strings.Cut(made.Field("teacher"), "&teacher=")
	return h
}

// send makes a request such as "GET /marks" of the class.
func (h *host) send(key, route string, body any) (servertest.Reply, error) {
	method, path, _ := strings.Cut(route, " ")
	text, raw := body.(string)
	if !raw {
		data, _ := json.Marshal(body)
		text = string(data)
	}
	return h.Try(method, "api/classes/"+h.id+path, text, "Authorization", "Bearer "+key)
}

func (h *host) want(status int, key, route string, body any) servertest.Reply {
	h.t.Helper()
	reply, err := h.send(key, route, body)
	if err != nil || reply.Status != status {
		h.t.Fatalf("%s: got %d %.300s, error %v; want %d", route, reply.Status, reply.Body, err, status)
	}
	return reply
}

func get[T any](h *host, key, route string, body any) (result T) {
	h.t.Helper()
	if err := json.Unmarshal([]byte(h.want(http.StatusOK, key, route, body).Body), &result); err != nil {
		h.t.Fatal(err)
	}
	return result
}

func (h *host) joins(name string) string {
	h.t.Helper()
	return get[Joined](h, "", "POST /students", Joining{name}).Key
}

func expression(text string) Submission {
	return Submission{Answer: exercise.Answer{Format: "re", Text: text}}
}

func (h *host) settled(key string, slot int) (p Progress) {
	h.t.Helper()
	for p.Work.Pending = true; p.Work.Pending; {
		p = get[Progress](h, key, fmt.Sprint("GET /work/", slot), nil)
	}
	return p
}

func (h *host) submits(key string, slot int, s Submission) Progress {
	h.t.Helper()
	h.want(http.StatusOK, key, fmt.Sprintf("POST /work/%d/answers", slot), s)
	return h.settled(key, slot)
}

func (h *host) register() Marks { return get[Marks](h, h.teacher, "GET /marks", nil) }

func (h *host) csv() string { return h.want(http.StatusOK, h.teacher, "GET /marks.csv", nil).Body }

// race sends requests together, and returns how many succeeded.
func (h *host) race(n int, key, route string, body func(int) any) (taken int) {
	statuses := make(chan int)
	for i := range n {
		go func() {
			reply, _ := h.send(key, route, body(i))
			statuses <- reply.Status
		}()
	}
	for range n {
		if <-statuses == http.StatusOK {
			taken++
		}
	}
	return taken
}

func (h *host) update(change func(*bbolt.Tx) error) {
	h.t.Helper()
	if err := h.store.Update(change); err != nil {
		h.t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
