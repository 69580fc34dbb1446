// Package servertest is the suite of HTTP tests that every host of the handler must pass.
package servertest

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/web/server"
)

// Run tests the server whose page is at base. It stores about 320 links there.
func Run(t *testing.T, base string) {
	h := Host(strings.TrimSuffix(base, "/") + "/")
	t.Run("page", h.page)
	t.Run("round trip", h.roundTrip)
	t.Run("long link", h.longLink)
	t.Run("absent link", h.absent)
	t.Run("refusals", h.refusals)
	t.Run("pictures", h.pictures)
	t.Run("no picture", h.noPicture)
	t.Run("markup stays text", h.markup)
	t.Run("class of 300", h.class)
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%.300q lacks %q", text, part)
		}
	}
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %.200q, want %.200q", got, want)
	}
}

func (h Host) page(t *testing.T) {
	page := h.Get(t, http.StatusOK, "")
	contains(t, page.Body, `name="gramfold-links"`)
	equal(t, page.Header.Get("Content-Security-Policy"), server.Policy)
	equal(t, page.Header.Get("X-Frame-Options"), "")
	script := regexp.MustCompile(`assets/[^"]+\.js`).FindString(page.Body)
	contains(t, h.Get(t, http.StatusOK, script).Header.Get("Cache-Control"), "immutable")
	h.Get(t, http.StatusNotFound, "assets/absent.js")
}

func (h Host) roundTrip(t *testing.T) {
	fragment := Fragment(link.State{Examples: "ab\naabb", Learner: "flat"})
	stored := h.Post(t, http.StatusOK, fragment)
	id := stored.Field("id")
	equal(t, stored.Field("url"), string(h)+"s/"+id)
	for _, again := range []string{fragment, fragment + "\r\n", "#" + fragment, string(h) + "#" + fragment} {
		equal(t, h.Post(t, http.StatusOK, again).Field("id"), id)
	}
	if h.Store(t, link.State{Examples: "ab"}) == id {
		t.Error("two links have one id")
	}
	read := h.Get(t, http.StatusOK, "api/links/"+id)
	equal(t, read.Body, fragment)
	contains(t, read.Header.Get("Content-Type"), "text/plain")
	equal(t, read.Header.Get("X-Content-Type-Options"), "nosniff")
	for path, query := range map[string]string{id: "", id + "?from=chat": "?from=chat", strings.ToUpper(id) + ".": ""} {
		equal(t, h.Get(t, http.StatusFound, "s/"+path).Header.Get("Location"), "../"+query+"#"+fragment)
	}
	equal(t, h.Get(t, http.StatusFound, "s/"+id+"?embed=dark").Header.Get("Location"), "../?embed=dark#s="+id)
	equal(t, h.Get(t, http.StatusFound, "s/"+id+"/").Header.Get("Location"), "../../#"+fragment)
	equal(t, h.Get(t, http.StatusOK, "api/links/"+id+"/").Body, fragment)
	equal(t, h.Want(t, http.StatusOK, http.MethodPost, "api/links/", fragment).Field("id"), id)
}

func (h Host) longLink(t *testing.T) {
	fragment := Numbered(0, 150_000)
	id := h.Post(t, http.StatusOK, fragment).Field("id")
	equal(t, h.Get(t, http.StatusFound, "s/"+id).Header.Get("Location"), "../#s="+id)
	equal(t, h.Get(t, http.StatusOK, "api/links/"+id).Body, fragment)
}

func (h Host) absent(t *testing.T) {
	for _, path := range []string{"s/000000000000", "s/000000000000.svg", "api/links/000000000000", "s/short"} {
		reply := h.Get(t, http.StatusNotFound, path)
		contains(t, reply.Body, "no such link")
		equal(t, reply.Header.Get("Cache-Control"), "no-store")
	}
	for path, home := range map[string]string{"s/000000000000": "../", "s/short/": "../../", "s/": "../", "absent": "./"} {
		reply := h.Get(t, http.StatusNotFound, path)
		contains(t, reply.Header.Get("Content-Type"), "text/html")
		contains(t, reply.Body, `<a href="`+home+`"`)
	}
	contains(t, h.Get(t, http.StatusNotFound, "s/000000000000.svg").Header.Get("Content-Type"), "text/plain")
}

func (h Host) refusals(t *testing.T) {
	good := Numbered(0, 100)
	for _, c := range []struct {
		body   string
		status int
		reason string
	}{
		{"", http.StatusBadRequest, "not a Gramfold link"},
		{"<p>hello</p>", http.StatusBadRequest, "not a Gramfold link"},
		{good[:len(good)/2], http.StatusBadRequest, "cut short"},
		{good + `">`, http.StatusBadRequest, "damaged"},
		{"v99" + good[2:], http.StatusBadRequest, "newer release"},
		{Fragment(link.State{Model: json.RawMessage(`"<svg/>"`)}), http.StatusBadRequest, "damaged"},
		{Numbered(0, server.MaxFragment+5000), http.StatusRequestEntityTooLarge, "256 kB"},
		{Fragment(link.State{Examples: strings.Repeat("a", server.MaxInflated)}), http.StatusRequestEntityTooLarge, "2 MB"},
	} {
		contains(t, h.Post(t, c.status, c.body).Field("error"), c.reason)
	}
	h.Post(t, http.StatusForbidden, good, "Sec-Fetch-Site", "cross-site")
	h.Want(t, http.StatusMethodNotAllowed, http.MethodPut, "api/links/"+h.Post(t, http.StatusOK, good).Field("id"),
		"other")
}

// drawn returns the texts of a state's picture, which must hold only shapes and text.
func (h Host) drawn(t *testing.T, state link.State) string {
	t.Helper()
	reply := h.Get(t, http.StatusOK, "s/"+h.Store(t, state)+".svg")
	contains(t, reply.Header.Get("Content-Type"), "image/svg+xml")
	contains(t, reply.Header.Get("Content-Security-Policy"), "default-src 'none'")
	contains(t, reply.Header.Get("Cache-Control"), "max-age")
	shapes := strings.Fields("svg g title text tspan path polygon polyline ellipse")
	var texts strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(reply.Body)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts.String()
		}
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			texts.Write(token)
		case xml.StartElement:
			if !slices.Contains(shapes, token.Name.Local) {
				t.Errorf("the picture has an element %s", token.Name.Local)
			}
		}
	}
}

func (h Host) pictures(t *testing.T) {
	m, err := format.Read("re", "жя*", nil)
	if err != nil {
		t.Fatal(err)
	}
	saved, err := format.WriteJSON(m)
	if err != nil {
		t.Fatal(err)
	}
	// A learner would give another picture than the stored model's.
	contains(t, h.drawn(t, link.State{Examples: "ab", Learner: "rpni", Model: json.RawMessage(saved)}), "ж", "я")
	typed := Typed("cg", "John: T\nruns: T\\S")
	contains(t, h.drawn(t, typed), "John", "runs")
	path := "s/" + h.Store(t, typed) + ".svg"
	h.Get(t, http.StatusNotModified, path, "If-None-Match", h.Get(t, http.StatusOK, path).Header.Get("ETag"))
	contains(t, h.Get(t, http.StatusOK, path+"/").Body, "John")
}

func (h Host) noPicture(t *testing.T) {
	for _, c := range []struct {
		state  link.State
		reason string
	}{
		{link.State{Examples: "ab\naabb", Learner: "flat"}, "holds no model"},
		{Typed("re", "(a"), "cannot be read"},
		{Typed("svg", "<svg/>"), "cannot be read"},
		{Typed("re", strings.Repeat("a?", 100_000)), "too large"},
		{Typed("re", strings.Repeat("a+b+", 100)), "too large"},
		{Typed("re", "(a|b)*a"+strings.Repeat("(a|b)", 30)), "too large"},
	} {
		contains(t, h.Get(t, http.StatusUnprocessableEntity, "s/"+h.Store(t, c.state)+".svg").Body, c.reason)
	}
}

func (h Host) markup(t *testing.T) {
	const markup = `</text><script>1</script>&amp;`
	contains(t, h.drawn(t, Typed("cg", `"`+markup+`": S`)), markup)
	contains(t, h.drawn(t, Typed("cfg", `S -> "`+markup+`" S | b`)), markup)
	// Graphviz would make an element of each URL, if it saw them.
	dot := `digraph { start [shape=point]; start -> p; p -> q [label="ж", URL="page.html"]; ` +
		`q [shape=doublecircle, URL="page.html"] }`
	contains(t, h.drawn(t, Typed("dot", dot)), "ж")
}

func (h Host) class(t *testing.T) {
	ids := make([]string, 300)
	var class errgroup.Group
	class.SetLimit(30)
	for n := range ids {
		class.Go(func() (err error) {
			ids[n], err = h.Shorten(Numbered(n, 500))
			return err
		})
	}
	if err := class.Wait(); err != nil {
		t.Fatal(err)
	}
	for n, id := range ids {
		equal(t, h.Get(t, http.StatusOK, "api/links/"+id).Body, Numbered(n, 500))
	}
}
