package lti

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// This file has the requests of Assignment and Grade Services 2.0.

const (
	scoreScope        = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
	lineItemScope     = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
	lineItemReadScope = lineItemScope + ".readonly"

	scoreMaximum = 100
	// timeLayout has the fraction of a second that AGS requires.
	timeLayout = "2006-01-02T15:04:05.000Z07:00"
	// maxTokenLife also stands in for a lifetime that is not stated.
	maxTokenLife = time.Hour
)

var errNoColumn = errors.New("the activity has no single column in the gradebook")

// readScope returns a scope that lists the columns, or "" if the platform offers none.
func (e endpoint) readScope() string {
	for _, scope := range []string{lineItemReadScope, lineItemScope} {
		if e.LineItems != "" && slices.Contains(e.Scopes, scope) {
			return scope
		}
	}
	return ""
}

// postScore sends only whole marks: a report of progress would erase the one that stands.
func (o *Outbox) postScore(ctx context.Context, p Platform, column string, r result, stamp time.Time) error {
	if err := checkOrigin(p.Origins, column); err != nil {
		return err
	}
	item, _ := url.Parse(column) // It has just been checked.
	submitted := r.Submitted.UTC().Format(timeLayout)
	body, err := json.Marshal(map[string]any{
		"userId":           r.User,
		"scoreGiven":       r.Score,
		"scoreMaximum":     scoreMaximum,
		"activityProgress": "Submitted",
		"gradingProgress":  "FullyGraded",
		"timestamp":        stamp.UTC().Format(timeLayout),
		"submission":       map[string]any{"submittedAt": submitted},
		// Otherwise Canvas counts each score as an attempt, and overwrites a teacher's own mark.
		"https://canvas.instructure.com/lti/submission": map[string]any{
			"new_submission": false, "prioritize_non_tool_grade": true, "submitted_at": submitted,
		},
	})
	if err != nil {
		return err
	}
	return o.call(ctx, p, scoreScope, request{
		url: item.JoinPath("scores").String(), contentType: "application/vnd.ims.lis.v1.score+json", body: body,
	}, nil)
}

// findColumn returns the link's column that Deep Linking asked for, or else its only one.
func (o *Outbox) findColumn(ctx context.Context, p Platform, b binding) (string, error) {
	if err := checkOrigin(p.Origins, b.Endpoint.LineItems); err != nil {
		return "", err
	}
	// It has just been checked.
	address, _ := withQuery(b.Endpoint.LineItems, url.Values{"resource_link_id": {b.Link}})
	type lineItem struct {
		ID             string
		ResourceID     looseID
		ResourceLinkID looseID
	}
	var items []lineItem
	list := request{url: address, accept: "application/vnd.ims.lis.v2.lineitemcontainer+json"}
	if err := o.call(ctx, p, b.Endpoint.readScope(), list, &items); err != nil {
		return "", err
	}
	// A duplicate of the activity has the same resource id, and a platform may ignore the filter.
	items = slices.DeleteFunc(items, func(item lineItem) bool {
		return item.ID == "" || string(item.ResourceLinkID) != b.Link
	})
	for _, item := range items {
		if string(item.ResourceID) == b.Set || len(items) == 1 {
			return item.ID, nil
		}
	}
	return "", errNoColumn
}

type tokenKey struct{ platform, scope string }

// An accessToken is kept only in memory.
type accessToken struct {
	Expiry
	value string
}

// call makes a request with an access token.
func (o *Outbox) call(ctx context.Context, p Platform, scope string, req request, out any) error {
	key := tokenKey{p.ID, scope}
	held, _ := o.tokens.Load(key)
	token, _ := held.(accessToken)
	if token.expired(o.now()) {
		var err error
		if token, err = o.requestToken(ctx, p, scope); err != nil {
			return err
		}
		o.tokens.Store(key, token)
	}
	req.bearer = token.value
	err := fetch(ctx, p.Origins, req, out)
	if denied, ok := errors.AsType[*denial](err); ok && denied.status == http.StatusUnauthorized {
		o.tokens.Delete(key)
	}
	return err
}

// requestToken asks for one scope, since Canvas refuses all if it refuses any.
func (o *Outbox) requestToken(ctx context.Context, p Platform, scope string) (accessToken, error) {
	assertion, err := o.signer.sign(p.ClientID, p.TokenURL, o.now(), map[string]any{"sub": p.ClientID})
	if err != nil {
		return accessToken{}, err
	}
	form := url.Values{
		"grant_type":            {"client_credentials"},
		"client_assertion_type": {"urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
		"client_assertion":      {assertion},
		"scope":                 {scope},
	}
	var granted struct {
		Token   string      `json:"access_token"`
		Seconds json.Number `json:"expires_in"`
		Scope   *string     `json:"scope"` // may be left out if it is as asked
	}
	ask := request{url: p.TokenURL, contentType: "application/x-www-form-urlencoded", body: []byte(form.Encode())}
	if err := fetch(ctx, p.Origins, ask, &granted); err != nil {
		// This is no denial: a platform also refuses while it cannot reach the tool's key set.
		return accessToken{}, fmt.Errorf("no access token was granted, as %s", err.Error())
	}
	if granted.Token == "" || granted.Scope != nil && !slices.Contains(strings.Fields(*granted.Scope), scope) {
		return accessToken{}, &denial{reason: "the course platform does not grant the scope " + scope}
	}
	seconds, _ := granted.Seconds.Int64() // Anything else counts as not stated.
	life := min(cmp.Or(time.Duration(seconds)*time.Second, maxTokenLife), maxTokenLife)
	return accessToken{Expiry{o.now().Add(life - life/10)}, granted.Token}, nil
}
