package lti

import (
	"cmp"
	"net/http"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/class"
)

// launch takes the platform's answer to a login, and ends at the page with a key of the
// server's own: the token may last only a minute.
func (t *Tool) launch(w http.ResponseWriter, r *http.Request) error {
	if err := readForm(w, r); err != nil {
		return err
	}
	form := r.PostForm
	s, err := t.logins.open(form.Get("state"), t.now())
	if err != nil {
		return err
	}
	if form.Has("error") {
		return server.Refuse(http.StatusUnauthorized, "The course platform did not sign you in: “%.*s”. %s",
			maxDetail, cmp.Or(form.Get("error_description"), form.Get("error")), openAgain)
	}
	p, found, err := platforms.read(t.store, s.Platform)
	if err != nil || !found {
		return cmp.Or(err, unregistered())
	}
	m, err := t.verify(r.Context(), p, s, form.Get("id_token"))
	if err != nil {
		return err
	}
	secret, known := browserSecret(r, s)
	if !known && s.Storage != "" {
		return writePage(w, p.Base, page{
			Step: "launch", Title: "Opening Gramfold", Keeper: keeperOf(p, s), Action: "'self'", Next: p.Base + launchPath,
			Fields: map[string]string{"state": form.Get("state"), "id_token": form.Get("id_token"), "secret": ""},
		})
	}
	if class.HashKey(secret) != s.Nonce {
		return invalid("it was not begun in this browser, or has been used")
	}
	if err := t.routes.Spend(r, 1); err != nil {
		return err
	}
	if !t.logins.use(s, t.now()) {
		return invalid("it has been used")
	}
	http.SetCookie(w, &http.Cookie{
		Name: s.name(), Path: "/", MaxAge: -1, Secure: true, SameSite: http.SameSiteNoneMode, Partitioned: true,
	})
	fragment, err := t.admit(p, m)
	if err != nil {
		return err
	}
	next := p.Base + "#" + fragment
	if s.Window && m.Type == deepLinkingType {
		// A platform takes the reply only in its own frame, and from here on that needs no cookie.
		return writePage(w, p.Base, page{Step: "handback", Title: "Opening Gramfold", Next: next})
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Location", next)
	w.WriteHeader(http.StatusSeeOther)
	return nil
}

// browserSecret returns what the browser kept at the login. A form counts only from the
// tool's own page: any other could post its author's launch and secret in a victim's browser.
func browserSecret(r *http.Request, s state) (secret string, known bool) {
	if cookie, err := r.Cookie(s.name()); err == nil {
		return cookie.Value, true
	}
	if r.PostForm.Has("secret") && new(http.CrossOriginProtection).Check(r) == nil {
		return r.PostForm.Get("secret"), true
	}
	return "", false
}

// admit records a verified launch, and returns the fragment of the page's address for it.
func (t *Tool) admit(p Platform, m *message) (fragment string, err error) {
	enter := t.enterClass
	if m.Type == deepLinkingType {
		enter = t.enterChooser
	}
	err = t.store.Update(func(tx *bbolt.Tx) error {
		if err := admitDeployment(tx, p.ID, string(m.Deployment)); err != nil {
			return err
		}
		fragment, err = enter(tx, p, m)
		return err
	})
	return fragment, err
}
