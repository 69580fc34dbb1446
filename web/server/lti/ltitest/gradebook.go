package ltitest

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"
)

// A Column is a line item of the gradebook.
type Column struct {
	ID, ResourceID string
	Grades         map[string]*Grade // by user
	// Unpublished refuses every score, as both platforms do for some users and activities.
	Unpublished bool
}

// A Grade is one cell of the gradebook.
type Grade struct {
	Percent          *float64 // or nil, once it is erased
	Stamp, Submitted time.Time
	Attempts         int
	// ByTeacher is set if a teacher gave the grade by hand.
	ByTeacher bool
}

// AddColumn gives an activity another column.
func (l *Link) AddColumn(resourceID string) *Column {
	column := &Column{ID: rand.Text(), ResourceID: resourceID, Grades: map[string]*Grade{}}
	l.Columns = append(l.Columns, column)
	return column
}

// service returns the address of a service. Moodle's have a query.
func (p *Platform) service(path string) string {
	if p.Habits == Moodle {
		path += "?type_id=1"
	}
	return p.URL + path
}

func (p *Platform) token(w http.ResponseWriter, r *http.Request) error {
	if r.PostFormValue("grant_type") != "client_credentials" ||
		r.PostFormValue("client_assertion_type") != "urn:ietf:params:oauth:client-assertion-type:jwt-bearer" {
		return errors.New("unsupported_grant_type")
	}
	claims, err := p.verify(r.PostFormValue("client_assertion"), p.URL+"/token", new(struct{}))
	if err != nil || claims.Subject != p.ClientID || claims.ID == "" {
		return errors.Join(errors.New("invalid_client"), err)
	}
	var scopes []string
	for scope := range strings.FieldsSeq(r.PostFormValue("scope")) {
		if slices.Contains(p.Tool.Scopes, scope) {
			scopes = append(scopes, scope)
		} else if p.Habits == Canvas {
			return errors.New("invalid_scope")
		}
	}
	token := rand.Text()
	p.Tokens[token] = scopes
	return json.NewEncoder(w).Encode(map[string]any{
		"access_token": token, "token_type": "Bearer", "expires_in": 3600, "scope": strings.Join(scopes, " "),
	})
}

func (p *Platform) authorize(r *http.Request, scope string) error {
	if !slices.Contains(p.Tokens[bearer(r)], Scope+scope) {
		return refusal{http.StatusUnauthorized, "the token " + bearer(r) + " lacks the scope"}
	}
	if p.Habits == Moodle && r.URL.Query().Get("type_id") != "1" {
		return errors.New("type_id is wrong")
	}
	return nil
}

func (p *Platform) lineItems(w http.ResponseWriter, r *http.Request) error {
	if err := p.authorize(r, "lineitem.readonly"); err != nil {
		return err
	}
	items := []any{}
	for _, link := range p.Links {
		if wanted := r.FormValue("resource_link_id"); wanted != "" && wanted != link.ID {
			continue
		}
		for _, column := range link.Columns {
			items = append(items, map[string]any{
				"id": p.service("/lineitems/" + column.ID), "resourceId": column.ResourceID, "resourceLinkId": link.ID,
			})
		}
	}
	return json.NewEncoder(w).Encode(items)
}

func (p *Platform) column(id string) *Column {
	for _, link := range p.Links {
		if i := slices.IndexFunc(link.Columns, func(c *Column) bool { return c.ID == id }); i >= 0 {
			return link.Columns[i]
		}
	}
	return nil
}

type score struct {
	UserID          string
	ScoreGiven      *float64
	ScoreMaximum    float64
	GradingProgress string
	Timestamp       time.Time
	Submission      struct{ SubmittedAt time.Time }
	Canvas          struct {
		New        *bool `json:"new_submission"`
		Prioritize bool  `json:"prioritize_non_tool_grade"`
	} `json:"https://canvas.instructure.com/lti/submission"`
}

func (p *Platform) score(w http.ResponseWriter, r *http.Request) error {
	if err := p.authorize(r, "score"); err != nil {
		return err
	}
	var s score
	column := p.column(r.PathValue("item"))
	switch {
	case column == nil:
		return refusal{http.StatusNotFound, "no such line item"}
	case r.Header.Get("Content-Type") != "application/vnd.ims.lis.v1.score+json":
		return refusal{http.StatusUnsupportedMediaType, "not a score"}
	case json.NewDecoder(r.Body).Decode(&s) != nil || s.Timestamp.IsZero() || s.ScoreMaximum <= 0:
		return errors.New("the score is incomplete")
	case column.Unpublished && p.Habits == Canvas:
		return refusal{http.StatusUnprocessableEntity, "This assignment is still unpublished"}
	case column.Unpublished:
		return errors.New("the user is not gradable")
	}
	grade := column.Grades[s.UserID]
	if grade == nil {
		grade = &Grade{}
		column.Grades[s.UserID] = grade
	}
	if err := p.record(grade, s); err != nil {
		return err
	}
	if p.Habits == Moodle {
		w.WriteHeader(http.StatusNoContent)
	}
	return nil
}

func (p *Platform) record(grade *Grade, s score) error {
	switch {
	case p.Habits == Moodle && s.Timestamp.Unix() <= grade.Stamp.Unix():
		return refusal{http.StatusConflict, "Refusing score with an earlier timestamp"}
	case s.Timestamp.Before(grade.Stamp):
		return errors.New("the timestamp is before the last")
	}
	grade.Stamp, grade.Submitted = s.Timestamp, s.Submission.SubmittedAt
	if s.Canvas.New == nil || *s.Canvas.New || grade.Attempts == 0 {
		grade.Attempts++
	}
	if p.Habits == Canvas && grade.ByTeacher && s.Canvas.Prioritize {
		return nil
	}
	grade.Percent = nil
	if s.ScoreGiven != nil && s.GradingProgress == "FullyGraded" {
		grade.Percent = new(100 * *s.ScoreGiven / s.ScoreMaximum)
	}
	return nil
}
