package lti

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server/class"
)

const invitationLife = 7 * 24 * time.Hour

// Invited has the only copy of an invitation's address.
type Invited struct {
	Invitation
	URL string
}

// A Listing is all that the operator has registered or invited.
type Listing struct {
	Platforms   []Platform
	Invitations []Invitation
	// Waiting counts the scores that each platform does not have yet.
	Waiting map[string]int
}

// Addresses returns the tool's addresses, which the platform's administrator enters.
func (p Platform) Addresses() (login, launch, keys string) {
	return p.Base + loginPath, p.Base + launchPath, p.Base + keysPath
}

// Operate adds the routes of the operator's commands, which the public must not reach.
func (t *Tool) Operate(route func(pattern string, do func(*http.Request) (any, error))) {
	route("POST /lti/invitations", withBody(t.invite))
	route("POST /lti/platforms", withBody(t.add))
	route("GET /lti", func(*http.Request) (any, error) { return t.list() })
	route("DELETE /lti/{id}", func(r *http.Request) (any, error) { return nil, t.remove(r.PathValue("id")) })
}

func withBody[In, Out any](run func(In) (Out, error)) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		var in In
		if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
			return nil, err
		}
		return run(in)
	}
}

func (t *Tool) invite(i Invitation) (_ Invited, err error) {
	if i.Base, err = readBase(i.Base); err != nil {
		return Invited{}, err
	}
	if i.Origins, err = readOrigins(i.Origins); err != nil {
		return Invited{}, err
	}
	key, hash := class.NewKey()
	i.ID, i.Expires = digest(hash)[:idLength], t.now().Add(invitationLife)
	err = t.store.Update(func(tx *bbolt.Tx) error { return putExpiring(tx, invitations, hash, i, t.now()) })
	return Invited{i, i.Base + registerPath + "/" + key}, err
}

// add registers a platform, or amends it: addresses are replaced, and lists are added to.
func (t *Tool) add(given Platform) (p Platform, err error) {
	if given.Issuer == "" || given.ClientID == "" {
		return p, errors.New("a platform needs --issuer and --client-id")
	}
	id := platformID(given.Issuer, given.ClientID)
	err = t.store.Update(func(tx *bbolt.Tx) error {
		old, _, err := platforms.get(tx, id)
		if err != nil {
			return err
		}
		p = Platform{
			ID: id, Issuer: given.Issuer, ClientID: given.ClientID,
			AuthURL:     cmp.Or(given.AuthURL, old.AuthURL),
			TokenURL:    cmp.Or(given.TokenURL, old.TokenURL),
			KeysURL:     cmp.Or(given.KeysURL, old.KeysURL),
			Deployments: sorted(slices.Concat(old.Deployments, given.Deployments)),
		}
		for _, flag := range [][2]string{{"auth-url", p.AuthURL}, {"token-url", p.TokenURL}, {"keys-url", p.KeysURL}} {
			if _, err := originOf(flag[1]); err != nil {
				return fmt.Errorf("--%s: %w", flag[0], err)
			}
		}
		if p.Base, err = readBase(cmp.Or(given.Base, old.Base)); err != nil {
			return err
		}
		p.Origins, err = readOrigins(slices.Concat(old.Origins, given.Origins, []string{p.TokenURL, p.KeysURL}))
		if err != nil {
			return err
		}
		return platforms.put(tx, id, p)
	})
	return p, err
}

func (t *Tool) list() (Listing, error) {
	l := Listing{Waiting: map[string]int{}}
	err := t.store.View(func(tx *bbolt.Tx) error {
		return cmp.Or(
			platforms.each(tx, "", func(_ string, p Platform) error {
				l.Platforms = append(l.Platforms, p)
				return nil
			}),
			invitations.each(tx, "", func(_ string, i Invitation) error {
				if !i.expired(t.now()) {
					l.Invitations = append(l.Invitations, i)
				}
				return nil
			}),
			results.each(tx, "", func(key string, r result) error {
				if r.Score == nil || r.Delivered {
					return nil
				}
				id, _ := splitKey(key)
				b, _, err := bindings.get(tx, id)
				l.Waiting[b.Platform]++
				return err
			}),
		)
	})
	return l, err
}

// remove withdraws a registration or an invitation. A platform's classes stay, and are
// its own again if it is added again.
func (t *Tool) remove(id string) error {
	return t.store.UpdatePastCap(func(tx *bbolt.Tx) error {
		_, found, err := platforms.get(tx, id)
		if err != nil || found {
			return cmp.Or(err, platforms.delete(tx, id))
		}
		err = invitations.each(tx, "", func(hash string, i Invitation) error {
			if i.ID != id {
				return nil
			}
			found = true
			return invitations.delete(tx, hash)
		})
		if err == nil && !found {
			return fmt.Errorf("no platform or invitation has the id %q; see gramfold lti list", id)
		}
		return err
	})
}

// readBase returns the page's address, ending in a slash.
func readBase(address string) (string, error) {
	origin, err := originOf(address)
	if err != nil {
		return "", fmt.Errorf("--base takes the page's public address, such as https://example.org/gramfold/: %w", err)
	}
	u, _ := url.Parse(address) // It has just been checked.
	return origin + strings.TrimSuffix(u.EscapedPath(), "/") + "/", nil
}

// readOrigins takes addresses, or bare hosts for https.
func readOrigins(hosts []string) (origins []string, err error) {
	for _, host := range hosts {
		if !strings.Contains(host, "://") {
			host = "https://" + host
		}
		origin, err := originOf(host)
		if err != nil {
			return nil, err
		}
		origins = append(origins, origin)
	}
	return sorted(origins), nil
}

func sorted(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
