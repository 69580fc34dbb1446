package lti

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server/lti/ltitest"
)

// The stand-in checks the reply's signature, claims, data and return address.
func TestDeepLinking(t *testing.T) {
	eachPlatform(t, func(c campus) {
		link := c.links("A")
		c.equal("title", link.Title, "Week 1")
		c.equal("the column's resource", link.Columns[0].ResourceID, link.Custom[setParameter])

		chooser := c.opens(teacher("t", "A", nil))
		c.want(chooser.chooses("{"), http.StatusBadRequest, "")
		c.restart()
		page := chooser.replyPage()
		policy := page.header.Get("Content-Security-Policy")
		c.equal("the policy allows the post", strings.HasSuffix(policy, "form-action "+c.URL), true)
		c.contains(policy, "script-src 'self';")
		c.equal("scripts without a source", strings.Count(page.body, "<script"), strings.Count(page.body, ` src="`))
		c.want(chooser.chooses(setFile), http.StatusUnauthorized, "has been made")

		late := c.opens(teacher("t", "A", nil))
		c.pass(sessionLife)
		c.want(late.chooses(setFile), http.StatusUnauthorized, "expired")
		c.want(c.opens(student("s", link)).chooses(setFile), http.StatusUnauthorized, "")
	})
}

func TestDeepLinkingSettingsAreChecked(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	with := func(name string, value any) response {
		f := c.begins(teacher("t", "A", nil))
		f.claims[ltitest.DeepLinking+"deep_linking_settings"].(map[string]any)[name] = value
		return f.lands()
	}
	for _, address := range []string{"", "javascript:alert(1)", "https://a;script-src/"} {
		c.want(with("deep_link_return_url", address), http.StatusUnauthorized, "return to")
	}
	c.want(with("accept_types", []string{"file"}), http.StatusBadRequest, "takes no link")
}

func TestANewWindowHandsTheChooserBack(t *testing.T) {
	c := newWorld(t).registered(ltitest.Canvas)
	framed := c.post(c.base+loginPath, c.Login(teacher("t", "A", nil)))
	window := c.send("GET", framed.after("<a href"), "")
	c.equal("storage in the new window", window.after("data-frame"), "")
	page := c.want(c.authenticates(window).lands(), http.StatusOK, `data-step="handback"`)
	c.contains(page.after("data-next"), c.base+"#choose=")
}

func TestACopyKeepsTheExercisesAndNothingElse(t *testing.T) {
	eachPlatform(t, func(c campus) {
		link := c.links("A")
		c.opens(student("first", link)).answers(right)
		original := c.opens(teacher("colleague", "A", link))
		mended := strings.Replace(setFile, "Week 1", "Mended", 1)
		c.want(original.asks("PUT", "/set", mended), http.StatusNoContent, "")

		for _, course := range []string{"B", "A"} {
			copied := c.CopyLink(link, course)
			c.opens(student("second", copied)).answers(wrong)
			for _, known := range []string{"author", "colleague"} {
				m := c.opens(teacher(known, course, copied)).marks()
				c.equal("the copy", []any{m.Title, m.Author, len(m.Students), m.Students[0].Name},
					[]any{"Mended", true, 1, "second"})
			}
			c.deliver(time.Minute)
			c.wantGrades(copied.Columns[0], grades{"second": 0})
		}
		c.wantGrades(link.Columns[0], grades{"first": 100})
		c.equal("the original's students", len(original.marks().Students), 1)
	})
}

func TestPastingTheCustomValueGivesNoTargetsOrMarks(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	link := c.links("A")
	pasted := c.AddLink("B", "Pasted", link.Custom)
	pasted.ID = link.ID
	early := c.opens(teacher("outsider", "B", pasted)) // before anybody has opened the original
	c.opens(student("outsider", link)).answers(right)
	author := c.opens(teacher("author", "A", link))

	for _, outsider := range []session{early, c.opens(teacher("outsider", "B", pasted))} {
		c.equal("students", len(outsider.marks().Students), 0)
		c.want(outsider.asks("GET", "/set", ""), http.StatusForbidden, "")
		c.want(outsider.asks("PUT", "/set", setFile), http.StatusForbidden, "")
		outsider.class = author.class
		c.want(outsider.asks("GET", "/marks", ""), http.StatusUnauthorized, "")
	}
	c.want(author.asks("GET", "/set", ""), http.StatusOK, "a+b+")

	// Launches that name no course are not all in one course.
	nowhere := c.links("")
	c.equal("an author", c.opens(teacher("outsider", "", c.CopyLink(nowhere, ""))).marks().Author, false)
}

func TestALinkWithNoSet(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	for _, custom := range []map[string]string{nil, {setParameter: "unknown"}} {
		c.want(c.begins(student("s", c.AddLink("A", "", custom))).lands(), http.StatusNotFound, "no exercises")
	}
}

func TestChoosingAgainHandsOverTheColumn(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	link := c.links("A")
	first, second := link.Custom, c.links("A").Custom
	old := c.opens(student("s", link))
	link.Custom = second
	c.opens(student("s", link)).answers(wrong)
	old.answers(right)
	c.deliver(time.Minute)
	c.wantGrades(link.Columns[0], grades{"s": 0})

	link.Custom = first
	c.equal("class", c.opens(teacher("author", "A", link)).class, old.class)
	c.deliver(time.Minute)
	c.wantGrades(link.Columns[0], grades{"s": 100})
}

func TestDeleting(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	link := c.links("A")
	copied := c.CopyLink(link, "B")
	original, other := c.opens(teacher("author", "A", link)), c.opens(teacher("author", "B", copied))
	c.opens(student("expelled", link)).answers(right)
	c.want(original.asks("DELETE", "/students/"+original.marks().Students[0].ID, ""), http.StatusNoContent, "")
	c.deliver(time.Minute)
	c.opens(student("s", link)).answers(right)
	c.want(original.asks("DELETE", "", ""), http.StatusNoContent, "")
	c.deliver(time.Minute)
	c.wantGrades(link.Columns[0], grades{})
	c.want(c.begins(student("s", link)).lands(), http.StatusNotFound, "deleted")

	last := c.opens(teacher("author", "C", c.CopyLink(copied, "C")))
	c.equal("a copy's copy", last.marks().Title, "Week 1")
	for _, s := range []session{other, last} {
		c.want(s.asks("DELETE", "", ""), http.StatusNoContent, "")
	}
	c.must(c.store.View(func(tx *bbolt.Tx) error {
		for _, bucket := range []*bbolt.Bucket{sets.bucket(tx), bindings.bucket(tx), results.bucket(tx), jobs.bucket(tx)} {
			c.equal("records left", bucket.Stats().KeyN, 0)
		}
		return nil
	}))
}

func TestWithQuery(t *testing.T) {
	got, err := withQuery("https://a.invalid/auth?id=%7e", url.Values{"b": {"c d"}})
	if want := "https://a.invalid/auth?id=%7e&b=c+d"; got != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}
