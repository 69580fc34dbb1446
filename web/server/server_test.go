package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gramfold/gramfold/core/link"
)

type memory struct{ links sync.Map }

func (m *memory) Put(_ context.Context, id, fragment string) error {
	m.links.Store(id, fragment)
	return nil
}

func (m *memory) Get(_ context.Context, id string) (string, error) {
	if fragment, ok := m.links.Load(id); ok {
		return fmt.Sprint(fragment), nil
	}
	return "", ErrAbsent
}

func ask(h http.Handler, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, target, strings.NewReader(body)), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	h.ServeHTTP(w, r)
	return w
}

func expression(text string) string {
	fragment, _ := link.Encode(link.State{Source: &link.Source{Format: "re", Text: text}})
	return fragment
}

// pictureOf stores an expression and returns its picture's path.
func pictureOf(h http.Handler, text string) string {
	ask(h, "POST", "/api/links", expression(text))
	return "/s/" + IDOf(expression(text)) + ".svg"
}

func TestALinkHasThePublicAddress(t *testing.T) {
	base := &url.URL{Scheme: "https", Host: "school.example", Path: "/tools/gf/"}
	for _, c := range []struct {
		base         *url.URL
		target, want string
		headers      []string
	}{
		{
			nil, "/api/links", "http://example.com/", []string{
				"X-Forwarded-Host", "other.example", "X-Forwarded-Proto", "https",
			},
		},
		{nil, "https://example.com/api/links", "https://example.com/", nil},
		{
			nil, "/api/links", base.String(), []string{
				"Origin", "https://school.example", "Referer", base.String() + "index.html?embed",
			},
		},
		{nil, "/api/links", "http://example.com/", []string{"Referer", base.String()}},
		{base, "/api/links", base.String(), nil},
		{base, "/tools/gf/api/links", base.String(), nil},
	} {
		got := ask(New(Options{Store: &memory{}, Base: c.base}), "POST", c.target, expression("a"),
			c.headers...).Body.String()
		if !strings.Contains(got, `"`+c.want+"s/"+IDOf(expression("a"))+`"`) {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestForwardedAddressesCountOnlyWhenAskedFor(t *testing.T) {
	proxy := FromHeader("X-Forwarded-For")
	for _, c := range []struct {
		client        func(*http.Request) string
		first, second string
		status        int
	}{
		{nil, "192.0.2.7", "192.0.2.8", 429},
		{proxy, "192.0.2.7", "192.0.2.8", 200},
		{proxy, "192.0.2.1, 192.0.2.7", "192.0.2.2, 192.0.2.7", 429},
		{proxy, "192.0.2.7:80", "::ffff:192.0.2.7", 429},
		{proxy, "2001:db8::1", "[2001:db8::2]:80", 429},
		{proxy, "2001:db8::1", "2001:db8:0:1::1", 200},
	} {
		h := New(Options{Store: &memory{}, Client: c.client, Rate: 1})
		ask(h, "POST", "/api/links", expression("a"), "X-Forwarded-For", c.first)
		if got := ask(h, "POST", "/api/links", expression("b"), "X-Forwarded-For", c.second).Code; got != c.status {
			t.Errorf("%s, then %s: got %d, want %d", c.first, c.second, got, c.status)
		}
	}
}

func TestAnAllowanceFitsAClassAndComesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAllowances(0)
		for range 2 {
			for n := range 300 {
				if a.spend("192.0.2.1", 1+MaxFragment/BytesPerUnit) != nil {
					t.Fatalf("student %d was refused", n)
				}
			}
			if a.spend("192.0.2.1", 1) == nil {
				t.Fatal("the allowance has no end")
			}
			time.Sleep(refillTime)
		}
	})
}

func TestEachPictureIsDrawnOnceAndFewAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var drawn, busy atomic.Int32
		h := New(Options{Store: &memory{}, Draw: func(context.Context, string) ([]byte, error) {
			defer busy.Add(-1)
			drawn.Add(1)
			if busy.Add(1) > maxDrawings {
				t.Error("too many layouts at once")
			}
			time.Sleep(time.Second)
			return []byte("<svg/>"), nil
		}})
		for range 2 {
			var readers sync.WaitGroup
			for n := range 60 {
				path := pictureOf(h, fmt.Sprint(n%6))
				readers.Go(func() {
					if w := ask(h, "GET", path, ""); w.Body.String() != "<svg/>" {
						t.Errorf("got %d %s", w.Code, w.Body)
					}
				})
			}
			readers.Wait()
		}
		if drawn.Load() != 6 {
			t.Errorf("6 pictures took %d layouts", drawn.Load())
		}
	})
}

func TestAFailedLayoutIsTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		layouts := []func(context.Context) error{
			func(context.Context) error { return errors.New("/private/path") },
			func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
			func(context.Context) error { return nil },
		}
		h := New(Options{Store: &memory{}, Draw: func(ctx context.Context, _ string) ([]byte, error) {
			defer func() { layouts = layouts[1:] }()
			return []byte("<svg/>"), layouts[0](ctx)
		}})
		for i, status := range []int{500, 422, 422, 200} {
			if status == 200 {
				time.Sleep(keptRefusal)
			}
			if w := ask(h, "GET", pictureOf(h, "a"), ""); w.Code != status || strings.Contains(w.Body.String(), "private") {
				t.Errorf("request %d: got %d %s, want %d", i, w.Code, w.Body, status)
			}
		}
	})
}

func TestAnAbsentLinkIsNotRemembered(t *testing.T) {
	h := New(Options{Store: &memory{}, Draw: func(context.Context, string) ([]byte, error) {
		return []byte("<svg/>"), nil
	}})
	before := ask(h, "GET", "/s/"+IDOf(expression("a"))+".svg", "").Code
	if after := ask(h, "GET", pictureOf(h, "a"), "").Code; before != 404 || after != 200 {
		t.Errorf("got %d, then %d", before, after)
	}
}

// A release that named links otherwise would store each old one again.
func TestIDsAreFixed(t *testing.T) {
	if got := IDOf("abc"); got != "q9w1dfwf077y" {
		t.Errorf("got %s", got)
	}
}
