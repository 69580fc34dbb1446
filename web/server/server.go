// Package server is Gramfold's one HTTP handler: the site, short links and their
// pictures. It opens no file and starts no process, so it runs both natively and
// as a Cloudflare Worker; each supplies a [Store] and a [Drawer].
//
// Redirects and the page's addresses are relative, so it works below any path.
package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
)

// A Store keeps fragments by their ids. It is safe for concurrent use.
type Store interface {
	// Put returns nil only once the fragment is durable. If the id holds another
	// fragment, it keeps that one and returns [ErrTaken]. A store whose writes are
	// scarce may share them out by [ClientOf], and return [ErrQuota].
	Put(ctx context.Context, id, fragment string) error
	// Get returns [ErrAbsent] for an id that it does not know.
	Get(ctx context.Context, id string) (string, error)
}

// The errors of a [Store] that are not failures of its medium.
var (
	ErrAbsent = errors.New("no link has this id")
	ErrTaken  = errors.New("another link has this id")
	ErrQuota  = errors.New("this client has stored all its links for the day")
	ErrFull   = errors.New("the store is at its cap")
)

// A Drawer lays out DOT as SVG. It should give up when ctx ends.
type Drawer func(ctx context.Context, dot string) ([]byte, error)

// Options holds what a host supplies. Only Store is needed.
type Options struct {
	Store Store
	Draw  Drawer
	// Site answers all but the link routes; see [NewSite].
	Site http.Handler
	// Client returns the address that a request's rate is counted against.
	// The default is [Peer], which believes no header.
	Client func(*http.Request) string
	// Base is the page's public address. Without it, a link's address follows the request's.
	Base *url.URL
	// Rate is how many links and new pictures an address may ask for at once, or 0 for [DefaultRate].
	Rate int
	// Log hears the causes of failures that are the server's, which clients are not told.
	Log func(error)
	// Extensions add the routes that only some hosts have.
	Extensions []Extension
}

type server struct {
	Options
	allowances *allowances
	pictures   *pictures
	// decoding bounds the links that are inflated at once, and so the memory.
	decoding slots
}

// New returns the handler.
func New(o Options) http.Handler {
	if o.Site == nil {
		o.Site = http.HandlerFunc(noPage)
	}
	if o.Client == nil {
		o.Client = Peer
	}
	if o.Log == nil {
		o.Log = func(error) {}
	}
	s := &server{o, newAllowances(o.Rate), newPictures(), make(slots, 4)}
	mux := http.NewServeMux()
	routes := &Routes{s, mux}
	routes.JSON("POST /api/links", s.create)
	routes.JSON("GET /api/links/{id}", s.fragment)
	routes.Page("GET /s/{id}", s.open)
	for _, extend := range o.Extensions {
		extend(routes)
	}
	mux.Handle("GET /", o.Site)
	return guarded(s.belowBase(mux))
}

// belowBase serves the routes below the base's path as well, for a proxy that does not strip it.
func (s *server) belowBase(routes http.Handler) http.Handler {
	if s.Base == nil || strings.Trim(s.Base.Path, "/") == "" {
		return routes
	}
	prefix := strings.TrimSuffix(s.Base.Path, "/")
	stripped := http.StripPrefix(prefix, routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == prefix:
			http.Redirect(w, r, (&url.URL{Path: prefix + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
		case strings.HasPrefix(r.URL.Path, prefix+"/"):
			stripped.ServeHTTP(w, r)
		default:
			routes.ServeHTTP(w, r)
		}
	})
}

// home returns the page's address relative to a request's, which is right behind any proxy.
func home(r *http.Request) string {
	return cmp.Or(strings.Repeat("../", max(0, strings.Count(r.URL.EscapedPath(), "/")-1)), "./")
}

// Policy is the page's content security policy. CodeMirror writes a style
// element; scripts get no such leave. Any site may frame the page, to embed it.
const Policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
	"object-src 'none'; base-uri 'none'; form-action 'none'"

func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", Policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}

// NoPage says how to get the page, for a server that has none.
const NoPage = "This program was built without the page, so it serves only short links and their pictures.\n" +
	"To get the page, run ./build.sh serve, or name a built site with --site build/site."

func noPage(w http.ResponseWriter, r *http.Request) {
	asText(w, r, Refuse(http.StatusNotFound, NoPage))
}
