package server

import (
	"errors"
	"html"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// This file has what the link routes share with those of an [Extension].

// An Extension adds routes to the handler.
type Extension func(*Routes)

// A Handler answers a request, or returns why it cannot. Clients are told only a [Refusal].
type Handler func(http.ResponseWriter, *http.Request) error

// Routes gives an [Extension] the server's table of routes, its limits and its address.
type Routes struct {
	server *server
	mux    *http.ServeMux
}

// JSON adds a route for programs, which get a refusal as {"error": sentence}.
func (routes *Routes) JSON(pattern string, handle Handler) { routes.add(pattern, handle, asJSON) }

// Page adds a route for people, who get a refusal as a page.
func (routes *Routes) Page(pattern string, handle Handler) { routes.add(pattern, handle, asPage) }

// Step adds a route that people pass on their way from another site. A refusal is a page
// with a title, and with no link to Gramfold's page, which is not where they were going.
func (routes *Routes) Step(pattern, title string, handle Handler) {
	routes.add(pattern, handle, func(w http.ResponseWriter, _ *http.Request, refused *Refusal) {
		WritePage(w, refused.status, title, "<p>"+html.EscapeString(refused.sentence)+"</p>")
	})
}

func (routes *Routes) add(pattern string, handle Handler, write refusalWriter) {
	// People and chat programs add a slash to an address.
	for _, end := range []string{"", "/{$}"} {
		routes.mux.Handle(pattern+end, routes.server.route(handle, write))
	}
}

// Spend takes units from the allowance of the request's address, or refuses the request.
func (routes *Routes) Spend(r *http.Request, units int) error {
	return routes.server.allowances.spend(routes.server.Client(r), units)
}

// Address returns the public address of the page's folder. Without [Options.Base] the
// request decides it, so it is fit only to be sent back to the same client.
func (routes *Routes) Address(r *http.Request) *url.URL { return routes.server.page(r) }

// Cost returns the units of allowance that storing so many bytes takes.
func Cost(bytes int) int { return 1 + bytes/BytesPerUnit }

// CrossSite reports whether another site's page sent the request. If such a one could
// store things, any page that the user visits could fill a server on loopback.
func CrossSite(r *http.Request) bool { return r.Header.Get("Sec-Fetch-Site") == "cross-site" }

// Bearer returns the token of the Authorization header, or "".
func Bearer(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// ReadBody returns a body of at most limit bytes, and refuses a longer one with the sentence given.
func ReadBody(w http.ResponseWriter, r *http.Request, limit int, tooLarge string) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(limit)))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return nil, Refuse(http.StatusRequestEntityTooLarge, "%s", tooLarge)
	}
	if err != nil {
		return nil, Refuse(http.StatusBadRequest, "The request did not arrive whole. Try again.")
	}
	return body, nil
}

// ToPage redirects to the page, with a fragment and the request's query.
func ToPage(w http.ResponseWriter, r *http.Request, fragment string) {
	// http.Redirect would make the address absolute, and lose a proxy's prefix.
	w.Header().Set("Location", (&url.URL{Path: home(r), RawQuery: r.URL.RawQuery, Fragment: fragment}).String())
	w.WriteHeader(http.StatusFound)
}
