package lti

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"net/http"
	"strings"

	"github.com/gramfold/gramfold/web/server"
)

var (
	//go:embed page.tmpl
	pageSource   string
	pageTemplate = template.Must(template.New("page").Parse(pageSource))
	//go:embed page.js
	script string
)

// A page is one step between the platform and the tool. page.js has a function for each.
type page struct {
	Step, Title, Script string
	// Next is where the step leads: by a form if it has Fields, which the source Action allows.
	Next, Action string
	Fields       map[string]string
	Keeper       keeper
	// Secret is for the browser to keep. If it cannot, Window starts the login again.
	Secret, Window string
}

// A keeper says where the browser keeps a login's secret.
type keeper struct {
	Name string
	// Frame and Origin are those of the platform's storage, if it offers any.
	Frame, Origin string
	Seconds       int
}

func keeperOf(p Platform, s state) keeper {
	origin, _ := originOf(p.AuthURL) // It was checked when it was stored.
	return keeper{s.name(), s.Storage, origin, int(stateLife.Seconds())}
}

func writePage(w http.ResponseWriter, base string, p page) error {
	p.Script = base + scriptPath
	var content strings.Builder
	if err := pageTemplate.Execute(&content, p); err != nil {
		return err
	}
	w.Header().Set("Content-Security-Policy", "default-src 'none'; img-src 'self'; script-src 'self'; "+
		"style-src 'unsafe-inline'; base-uri 'none'; form-action "+cmp.Or(p.Action, "'none'"))
	server.WritePage(w, http.StatusOK, p.Title, content.String())
	return nil
}

func serveScript(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	_, _ = io.WriteString(w, script) // The client has gone.
	return nil
}
