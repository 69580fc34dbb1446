package lti

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/gramfold/gramfold/web/server/lti/ltitest"
)

func (c campus) status(link *ltitest.Link) string {
	c.Helper()
	return c.opens(teacher("author", link.Course, link)).marks().Students[0].Gradebook
}

// The stand-in checks the assertion, the User-Agent, the address, the content type and the fields.
func TestScoresReachTheGradebook(t *testing.T) {
	eachPlatform(t, func(c campus) {
		link := c.links("A")
		c.opens(student("idle", link))
		c.opens(student("full", link)).answers(right)
		c.opens(student("zero", link)).answers(wrong)
		c.equal("status", c.status(link), "On its way.")
		c.deliver(time.Minute)
		c.equal("status", c.status(link), "")

		c.opens(student("full", link)).answers(right)
		c.deliver(time.Minute)
		c.wantGrades(link.Columns[0], grades{"full": 100, "zero": 0})
		c.equal("requests for tokens and scores", []int{c.served("POST /token"), c.served(scoreRoute)}, []int{1, 2})
	})
}

func TestOnlyTheNewestScoreIsSentAndTimestampsRise(t *testing.T) {
	eachPlatform(t, func(c campus) {
		link := c.links("A")
		s := c.opens(student("s", link))
		for _, answer := range []string{right, wrong, right} {
			s.answers(answer)
		}
		c.deliver(100 * time.Millisecond)
		var first ltitest.Grade
		c.With(func() { first = *link.Columns[0].Grades["s"] })
		s.answers(wrong)
		c.deliver(2 * time.Second)
		c.wantGrades(link.Columns[0], grades{"s": 0})
		c.equal("scores sent", c.served(scoreRoute), 2)
		grade := link.Columns[0].Grades["s"]
		c.equal("a second apart", grade.Stamp.Sub(first.Stamp) >= time.Second, true)
		c.equal("attempts", grade.Attempts, 1)
	})
}

func TestAScoreOutlastsAnOutageAndARestart(t *testing.T) {
	eachPlatform(t, func(c campus) {
		link := c.links("A")
		s, author := c.opens(student("s", link)), c.opens(teacher("author", "A", link))
		c.With(func() { c.Down = true })
		s.answers(wrong)
		answered := time.Now()
		c.deliver(3 * time.Hour)
		c.contains(author.marks().Students[0].Gradebook, "cannot be reached")
		listing, err := c.list()
		c.must(err)
		c.equal("waiting", listing.Waiting[listing.Platforms[0].ID], 1)
		c.restart()
		c.With(func() { c.Down = false })
		c.deliver(maxPause + time.Second)
		c.wantGrades(link.Columns[0], grades{"s": 0})
		c.equal("submitted on time", link.Columns[0].Grades["s"].Submitted.After(answered), false)
	})
}

func TestARefusedScoreIsNotSentForEver(t *testing.T) {
	eachPlatform(t, func(c campus) {
		link := c.links("A")
		author := c.opens(teacher("author", "A", link))
		c.With(func() { link.Columns[0].Unpublished = true })
		c.opens(student("s", link)).answers(right)
		c.deliver(24 * time.Hour)
		c.equal("tries", c.served(scoreRoute), maxDenials)
		said := map[ltitest.Habits]string{ltitest.Moodle: "not gradable", ltitest.Canvas: "unpublished"}
		c.contains(author.marks().Students[0].Gradebook, said[c.Habits])

		c.With(func() { link.Columns[0].Unpublished = false })
		c.opens(teacher("author", "A", link))
		c.deliver(time.Minute)
		c.wantGrades(link.Columns[0], grades{"s": 100})
	})
}

func TestCanvasKeepsATeachersOwnMark(t *testing.T) {
	c := newWorld(t).registered(ltitest.Canvas)
	link := c.links("A")
	link.Columns[0].Grades["s"] = &ltitest.Grade{Percent: new(80.0), ByTeacher: true}
	c.opens(student("s", link)).answers(wrong)
	c.deliver(time.Minute)
	c.equal("scores sent", c.served(scoreRoute), 1)
	c.wantGrades(link.Columns[0], grades{"s": 80})
}

func TestTokensAndScopesCanBeWithdrawn(t *testing.T) {
	eachPlatform(t, func(c campus) {
		link := c.links("A")
		s, author := c.opens(student("s", link)), c.opens(teacher("author", "A", link))
		s.answers(right)
		c.deliver(time.Minute)
		c.With(func() { clear(c.Tokens) })
		s.answers(wrong)
		c.deliver(time.Minute)
		c.wantGrades(link.Columns[0], grades{"s": 0})

		scopes, sent := c.Platform.Tool.Scopes, c.served(scoreRoute)
		c.With(func() { c.Platform.Tool.Scopes = nil })
		c.pass(maxTokenLife)
		s.answers(right)
		c.deliver(time.Minute)
		c.equal("scores sent with no scope", c.served(scoreRoute), sent)
		c.contains(author.marks().Students[0].Gradebook, "grant")
		c.contains(c.status(link), "does not let")

		c.With(func() { c.Platform.Tool.Scopes = scopes })
		c.opens(student("another", link))
		c.deliver(time.Minute)
		c.wantGrades(link.Columns[0], grades{"s": 100})
	})
}

func TestALateColumnGetsTheStandingScores(t *testing.T) {
	for name, appear := range map[string]func(campus, *ltitest.Link){
		"named by a launch": func(c campus, link *ltitest.Link) {
			link.AddColumn("")
			c.opens(student("other", link))
			c.deliver(time.Second)
		},
		"found by looking": func(c campus, link *ltitest.Link) {
			c.CopyLink(link, "A").AddColumn(link.Custom[setParameter])
			link.AddColumn("")
			c.deliver(searchPause + time.Second)
		},
		"one of several": func(c campus, link *ltitest.Link) {
			link.AddColumn("other")
			link.AddColumn(link.Custom[setParameter])
			c.opens(teacher("author", "A", link))
			c.deliver(time.Second)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newWorld(t).registered(ltitest.Moodle)
			link := c.links("A")
			link.Columns = nil
			c.opens(student("full", link)).answers(right)
			c.opens(student("zero", link)).answers(wrong)
			c.deliver(time.Hour)
			c.contains(c.status(link), "no single column")
			c.deliver(time.Minute)
			appear(c, link)
			c.wantGrades(link.Columns[len(link.Columns)-1], grades{"full": 100, "zero": 0})
		})
	}
}

func TestAColumnThatIsMadeAnewGetsEveryScore(t *testing.T) {
	c := newWorld(t).registered(ltitest.Canvas)
	link := c.links("A")
	c.opens(student("early", link)).answers(right)
	late := c.opens(student("late", link))
	c.deliver(time.Minute)
	c.With(func() { link.Columns = nil })
	column := link.AddColumn("")
	late.answers(wrong)
	c.deliver(time.Minute)
	c.wantGrades(column, grades{"early": 100, "late": 0})
}

// scoresGoTo has a student answer, after a launch that names a line item.
func (c campus) scoresGoTo(link *ltitest.Link, lineItem string) session {
	f := c.begins(student("s", link))
	f.claims[ltitest.Endpoint] = map[string]any{"scope": []string{scoreScope}, "lineitem": lineItem}
	s := f.enters()
	s.answers(right)
	return s
}

// host serves a handler at an address that the operator has named for the platform.
func (c campus) host(handler http.HandlerFunc) string {
	host := httptest.NewServer(handler)
	c.Cleanup(host.Close)
	_, err := c.add(Platform{Issuer: c.Issuer, ClientID: c.ClientID, Origins: []string{host.URL}})
	c.must(err)
	return host.URL
}

func TestAScoreThatChangesOnItsWayIsSentAgain(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	arrived, proceed := make(chan struct{}, 9), make(chan struct{})
	s := c.scoresGoTo(c.links("A"), c.host(func(http.ResponseWriter, *http.Request) {
		arrived <- struct{}{}
		<-proceed
	}))
	var sender sync.WaitGroup
	sender.Go(func() { c.deliver(time.Minute) })
	<-arrived
	s.answers(wrong)
	close(proceed)
	sender.Wait()
	c.equal("further scores", len(arrived), 1)
}

func TestAPlatformThatHangsDelaysNoOther(t *testing.T) {
	w := newWorld(t)
	slow, quick := w.registered(ltitest.Moodle), w.registered(ltitest.Canvas)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { w.Outbox.Run(ctx) })
	defer running.Wait()
	defer stop()

	hanging, arrived := make(chan struct{}, 9), make(chan struct{}, 9)
	slow.scoresGoTo(slow.links("A"), slow.host(func(http.ResponseWriter, *http.Request) {
		hanging <- struct{}{}
		<-ctx.Done()
	}))
	<-hanging
	quick.scoresGoTo(quick.links("A"), quick.host(func(http.ResponseWriter, *http.Request) { arrived <- struct{}{} }))
	select {
	case <-arrived:
	case <-time.After(fetchTime / 2):
		t.Error("the score has not arrived")
	}
}
