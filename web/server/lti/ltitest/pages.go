package ltitest

import (
	_ "embed"
	"html/template"
	"net/http"
	"net/url"
	"slices"
)

// This file has the pages that a browser test clicks through.

var (
	//go:embed pages.tmpl
	pagesSource string
	pages       = template.Must(template.New("").Parse(pagesSource))
)

func post(w http.ResponseWriter, to string, form url.Values) error {
	return pages.ExecuteTemplate(w, "post", map[string]any{"To": to, "Form": form})
}

func (p *Platform) adminPage(w http.ResponseWriter, r *http.Request) error {
	frame := ""
	if tool := r.FormValue("tool"); tool != "" {
		frame = p.Registration(tool)
	}
	return pages.ExecuteTemplate(w, "admin", frame)
}

// coursePage takes a user and a role, and frames the link that is named, or "new".
func (p *Platform) coursePage(w http.ResponseWriter, r *http.Request) error {
	return pages.ExecuteTemplate(w, "course", map[string]any{
		"User": r.FormValue("user"), "Role": r.FormValue("role"), "Open": r.FormValue("link"),
		"Links": p.Links, "Storage": p.Habits == Canvas,
	})
}

func (p *Platform) startPage(w http.ResponseWriter, r *http.Request) error {
	l := Launch{User: r.FormValue("user"), Roles: []string{"membership#" + r.FormValue("role")}, Course: "course"}
	if i := slices.IndexFunc(p.Links, func(link *Link) bool { return link.ID == r.FormValue("link") }); i >= 0 {
		l.Link = p.Links[i]
	}
	return post(w, p.Tool.Login, p.Login(l))
}

func (p *Platform) storagePage(w http.ResponseWriter, _ *http.Request) error {
	return pages.ExecuteTemplate(w, "storage", nil)
}

func (p *Platform) gradebookPage(w http.ResponseWriter, _ *http.Request) error {
	return pages.ExecuteTemplate(w, "gradebook", p.Links)
}
