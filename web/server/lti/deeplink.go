package lti

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/class"
)

const (
	linkItemType = "ltiResourceLink"
	// replyLife is ample for one redirect.
	replyLife = 5 * time.Minute
)

// A chooser is a teacher's leave to choose one set.
type chooser struct {
	Expiry
	Platform, Deployment, Course, User string
	Settings                           deepLinking
}

// A reply is a choice on its way to the platform.
type reply struct {
	Expiry
	Chooser    chooser
	Set, Title string
}

// enterChooser admits a Deep Linking launch.
func (t *Tool) enterChooser(tx *bbolt.Tx, p Platform, m *message) (fragment string, err error) {
	if !m.has(instructorRole) {
		return "", server.Refuse(http.StatusForbidden, "Only a teacher of this course can choose exercises for it.")
	}
	if _, err := originOf(m.DeepLinking.ReturnURL); err != nil {
		return "", invalid("it has no web address to return to")
	}
	if !slices.Contains(m.DeepLinking.AcceptTypes, linkItemType) {
		return "", server.Refuse(http.StatusBadRequest,
			"This place in the course takes no link to a tool. Add Gramfold as an activity or an assignment.")
	}
	key, hash := class.NewKey()
	c := chooser{Expiry{t.now().Add(sessionLife)}, p.ID, string(m.Deployment), m.course(p), m.user(p), m.DeepLinking}
	return "choose=" + key, putExpiring(tx, choosers, hash, c, t.now())
}

// chooserOf returns the leave that a key's hash stands for.
func (t *Tool) chooserOf(tx *bbolt.Tx, hash string) (chooser, Platform, error) {
	c, found, err := choosers.get(tx, hash)
	if err != nil {
		return c, Platform{}, err
	}
	p, registered, err := platforms.get(tx, c.Platform)
	if err == nil && (!found || !registered || c.expired(t.now())) {
		err = server.Refuse(http.StatusUnauthorized,
			"This choice has expired or has been made. Save your exercises, and start again from your course.")
	}
	return c, p, err
}

// choose stores the set that a teacher has chosen, and returns the address of the reply.
func (t *Tool) choose(w http.ResponseWriter, r *http.Request) error {
	hash := class.HashKey(server.Bearer(r))
	// Reading a set is work, which a stranger is not given.
	err := t.store.View(func(tx *bbolt.Tx) error {
		_, _, err := t.chooserOf(tx, hash)
		return err
	})
	if err != nil {
		return err
	}
	set, err := class.ReadSet(w, r)
	if err != nil {
		return err
	}
	name := rand.Text()
	key, replyHash := class.NewKey()
	var address string
	err = t.store.Update(func(tx *bbolt.Tx) error {
		c, p, err := t.chooserOf(tx, hash)
		if err != nil {
			return err
		}
		if err := t.store.Room(tx); err != nil {
			return err
		}
		id, err := class.Create(tx, set, true)
		if err != nil {
			return err
		}
		address = p.Base + replyPath + "/" + key
		return cmp.Or(
			choosers.delete(tx, hash),
			sets.put(tx, name, linkedSet{Course: c.Course, Authors: []string{c.User}, Classes: []string{id}, Unclaimed: true}),
			bindings.put(tx, id, binding{Set: name, Platform: p.ID}),
			putExpiring(tx, replies, replyHash, reply{Expiry{t.now().Add(replyLife)}, c, name, set.Title}, t.now()),
		)
	})
	if err != nil {
		return err
	}
	server.WriteJSON(w, http.StatusOK, map[string]string{"url": address})
	return nil
}

// reply sends the page that posts the Deep Linking response.
func (t *Tool) reply(w http.ResponseWriter, r *http.Request) error {
	chosen, found, err := replies.read(t.store, class.HashKey(r.PathValue("key")))
	if err != nil {
		return err
	}
	if !found || chosen.expired(t.now()) {
		return server.Refuse(http.StatusNotFound, "This choice has expired. Start again from your course.")
	}
	p, found, err := platforms.read(t.store, chosen.Chooser.Platform)
	if err != nil || !found {
		return cmp.Or(err, unregistered())
	}
	token, err := t.signer.sign(p.ClientID, p.Issuer, t.now(), chosen.claims(p))
	if err != nil {
		return err
	}
	target := chosen.Chooser.Settings.ReturnURL
	origin, _ := originOf(target) // The launch checked it.
	return writePage(w, p.Base, page{
		Step: "reply", Title: "Returning to your course", Action: origin, Next: target,
		Fields: map[string]string{"JWT": token},
	})
}

func (r reply) claims(p Platform) map[string]any {
	title := cmp.Or(r.Title, "Gramfold exercises")
	claims := map[string]any{
		"nonce": rand.Text(),
		"https://purl.imsglobal.org/spec/lti/claim/version":       version,
		"https://purl.imsglobal.org/spec/lti/claim/message_type":  "LtiDeepLinkingResponse",
		"https://purl.imsglobal.org/spec/lti/claim/deployment_id": r.Chooser.Deployment,
		"https://purl.imsglobal.org/spec/lti-dl/claim/content_items": []any{map[string]any{
			"type":  linkItemType,
			"title": title,
			// Canvas needs an address. Moodle then finds the tool by it, so it is the registered one.
			"url":      p.Base + launchPath,
			"custom":   map[string]string{setParameter: r.Set},
			"lineItem": map[string]any{"label": title, "scoreMaximum": scoreMaximum, "resourceId": r.Set},
		}},
	}
	if data := r.Chooser.Settings.Data; data != nil {
		claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] = data
	}
	return claims
}
