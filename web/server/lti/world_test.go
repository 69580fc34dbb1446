package lti

import (
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/google/go-cmp/cmp"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/class"
	"github.com/gramfold/gramfold/web/server/lti/ltitest"
)

// The set has one exercise, for which these answers get 100 and 0.
const (
	setFile = `{"version": 2, "kind": "set", "title": "Week 1",
		"items": [{"id": "e", "kind": "build", "target": {"format": "re", "text": "a+b+"}}]}`
	right, wrong = "aa*bb*", "ba"
)

var platformKey, otherKey = ltitest.NewKey(), ltitest.NewKey()

// A world is a server and its platforms, on one clock that moves only when a test moves it.
type world struct {
	*testing.T
	*Tool
	folder, base string
	handler      atomic.Value
	began        time.Time
	ahead        atomic.Int64
	logMu        sync.Mutex
	logged       strings.Builder
}

func newWorld(t *testing.T) *world {
	w := &world{T: t, folder: t.TempDir(), began: time.Now()}
	host := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		w.handler.Load().(http.Handler).ServeHTTP(out, r)
	}))
	w.base = host.URL + "/gramfold/"
	w.start()
	t.Cleanup(func() {
		host.Close()
		w.must(w.store.Close())
	})
	return w
}

func (w *world) start() {
	store, err := bolt.Open(w.folder)
	w.must(err)
	log := func(err error) {
		w.logMu.Lock()
		defer w.logMu.Unlock()
		fmt.Fprintln(&w.logged, err)
	}
	w.Tool = New(store, log)
	w.now, w.Outbox.now = w.clock, w.clock
	classes := class.New(store, class.Options{Gradebook: w.Outbox, Log: log})
	base, _ := url.Parse(w.base)
	w.handler.Store(server.New(server.Options{
		Store: store, Base: base, Log: log, Extensions: []server.Extension{classes.Routes, w.Routes},
	}))
}

func (w *world) restart() {
	w.must(w.store.Close())
	w.start()
}

func (w *world) clock() time.Time     { return w.began.Add(time.Duration(w.ahead.Load())) }
func (w *world) pass(d time.Duration) { w.ahead.Add(int64(d)) }

// deliver does the outbox's work for so long, without the waiting.
func (w *world) deliver(d time.Duration) {
	for end := w.clock().Add(d); w.clock().Before(end); {
		due, wait, err := w.Outbox.due()
		w.must(err)
		for _, keys := range due {
			w.Outbox.work(w.Context(), keys)
		}
		if len(due) == 0 {
			w.pass(min(wait, end.Sub(w.clock())))
		}
	}
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) equal(what string, got, want any) {
	w.Helper()
	if !cmp.Equal(got, want) {
		w.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (w *world) contains(text, part string) {
	w.Helper()
	if !strings.Contains(text, part) {
		w.Errorf("%q is not in %q", part, text)
	}
}

// A response is one that no redirect has been followed from.
type response struct {
	status int
	header http.Header
	body   string
}

// send takes headers as names and values in turn.
func (w *world) send(method, address, body string, headers ...string) response {
	w.Helper()
	r, err := http.NewRequest(method, address, strings.NewReader(body))
	w.must(err)
	r.Header.Set("User-Agent", "browser")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	reply, err := http.DefaultTransport.RoundTrip(r)
	w.must(err)
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	w.must(err)
	return response{reply.StatusCode, reply.Header, string(text)}
}

func (w *world) post(address string, form url.Values, headers ...string) response {
	w.Helper()
	return w.send("POST", address, form.Encode(), append(headers, "Content-Type", "application/x-www-form-urlencoded")...)
}

// want stops the test unless a response has a status, and some words.
func (w *world) want(r response, status int, words string) response {
	w.Helper()
	if r.status != status || !strings.Contains(r.body, words) {
		_, content, _ := strings.Cut(r.body, "<main>")
		w.Fatalf("want %d with %q, got %d: %s", status, words, r.status, content+r.body[:min(len(r.body), 200)])
	}
	return r
}

// after returns the quoted value that follows some markup.
func (r response) after(markup string) string {
	found := regexp.MustCompile(regexp.QuoteMeta(markup) + `="([^"]*)"`).FindStringSubmatch(r.body)
	if found == nil {
		return ""
	}
	return html.UnescapeString(found[1])
}

// A campus is a platform in a world.
type campus struct {
	*world
	*ltitest.Platform
}

func eachPlatform(t *testing.T, test func(campus)) {
	for _, habits := range []ltitest.Habits{ltitest.Moodle, ltitest.Canvas} {
		t.Run(string(habits), func(t *testing.T) { test(newWorld(t).registered(habits)) })
	}
}

func (w *world) unregistered(habits ltitest.Habits) campus {
	host := httptest.NewUnstartedServer(nil)
	p := ltitest.New(habits, "http://"+host.Listener.Addr().String(), platformKey)
	p.Now, host.Config.Handler = w.clock, p
	host.Start()
	w.Cleanup(host.Close)
	return campus{w, p}
}

func (w *world) registered(habits ltitest.Habits) campus {
	c := w.unregistered(habits)
	w.want(c.registers(w.invites(c.URL, c.Issuer).URL), http.StatusOK, "Gramfold is registered")
	return c
}

func (w *world) invites(hosts ...string) Invited {
	invited, err := w.invite(Invitation{Base: w.base, Origins: hosts})
	w.must(err)
	return invited
}

func (c campus) registers(invitation string) response {
	var address string
	c.With(func() { address = c.Registration(invitation) })
	return c.send("GET", address, "")
}

// stranger is a server that must not be asked for anything.
func (w *world) stranger() string {
	host := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		w.Errorf("a host that nobody named was asked for %s", r.URL)
	}))
	w.Cleanup(host.Close)
	return host.URL
}

func teacher(name, course string, link *ltitest.Link) ltitest.Launch {
	return ltitest.Launch{User: name, Roles: []string{"membership#Instructor"}, Course: course, Link: link}
}

func student(name string, link *ltitest.Link) ltitest.Launch {
	return ltitest.Launch{User: name, Roles: []string{"membership#Learner"}, Course: link.Course, Link: link}
}

// A flight is a launch that the platform has yet to sign.
type flight struct {
	campus
	claims              map[string]any
	state, name, secret string
	token               string // in place of the signed claims
}

func (c campus) begins(l ltitest.Launch) *flight {
	c.Helper()
	var form url.Values
	c.With(func() { form = c.Login(l) })
	return c.authenticates(c.post(c.base+loginPath, form))
}

func (c campus) authenticates(login response) *flight {
	c.Helper()
	next, err := url.Parse(c.want(login, http.StatusOK, "").after("data-next"))
	c.must(err)
	f := &flight{campus: c, state: next.Query().Get("state")}
	f.name, f.secret = login.after("data-name"), login.after("data-secret")
	c.With(func() { f.claims, err = c.Authenticate(next.Query()) })
	c.must(err)
	return f
}

func (f *flight) signs(algorithm jose.SignatureAlgorithm, key jose.JSONWebKey) {
	var err error
	f.token, err = ltitest.Sign(algorithm, key, f.claims)
	f.must(err)
}

func (f *flight) form() url.Values {
	if f.token == "" {
		f.signs(jose.RS256, f.Key)
	}
	return url.Values{"id_token": {f.token}, "state": {f.state}}
}

// lands posts the launch from a browser that has the cookie.
func (f *flight) lands() response {
	return f.post(f.base+launchPath, f.form(), "Cookie", f.name+"="+f.secret)
}

// A session is the page after a launch.
type session struct {
	*world
	class, role, key string
}

func (f *flight) enters() session {
	f.Helper()
	page, fragment, _ := strings.Cut(f.want(f.lands(), http.StatusSeeOther, "").header.Get("Location"), "#")
	f.equal("the page", page, f.base)
	fields, err := url.ParseQuery(fragment)
	f.must(err)
	s := session{world: f.world, class: fields.Get("class")}
	fields.Del("class")
	for role := range fields {
		s.role, s.key = role, fields.Get(role)
	}
	return s
}

func (c campus) opens(l ltitest.Launch) session {
	c.Helper()
	return c.begins(l).enters()
}

func (s session) asks(method, route, body string) response {
	return s.send(method, s.base+"api/classes/"+s.class+route, body, "Authorization", "Bearer "+s.key)
}

func (s session) chooses(file string) response {
	return s.send("POST", s.base+"lti/choice", file, "Authorization", "Bearer "+s.key)
}

func (s session) decodes(r response, into any) {
	s.Helper()
	s.must(json.NewDecoder(strings.NewReader(s.want(r, http.StatusOK, "").body)).Decode(into))
}

func (s session) replyPage() response {
	var chosen struct{ URL string }
	s.decodes(s.chooses(setFile), &chosen)
	return s.want(s.send("GET", chosen.URL, ""), http.StatusOK, "")
}

// links has the teacher "author" add the set to a course.
func (c campus) links(course string) (link *ltitest.Link) {
	c.Helper()
	page := c.opens(teacher("author", course, nil)).replyPage()
	c.want(c.post(page.after("action"), url.Values{"JWT": {page.after(`name="JWT" value`)}}), http.StatusOK, "")
	c.With(func() { link = c.Links[len(c.Links)-1] })
	return link
}

// answers returns once the answer is marked.
func (s session) answers(text string) {
	s.Helper()
	var p class.Progress
	s.decodes(s.asks("POST", "/work/1/answers", `{"answer": {"format": "re", "text": "`+text+`"}}`), &p)
	for p.Work.Pending {
		r := s.asks("GET", "/work/1", "")
		p = class.Progress{}
		s.decodes(r, &p)
	}
}

func (s session) marks() (m class.Marks) {
	s.Helper()
	s.decodes(s.asks("GET", "/marks", ""), &m)
	return m
}

type grades = map[string]float64

// wantGrades takes an erased grade for -1.
func (c campus) wantGrades(column *ltitest.Column, want grades) {
	c.Helper()
	got := grades{}
	c.With(func() {
		for user, grade := range column.Grades {
			got[user] = -1
			if grade.Percent != nil {
				got[user] = *grade.Percent
			}
		}
	})
	c.equal("grades", got, want)
}

const scoreRoute = "POST /lineitems/{item}/scores"

func (c campus) served(route string) (n int) {
	c.With(func() { n = c.Requests[route] })
	return n
}
