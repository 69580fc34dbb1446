// Package lti makes a server's classes a tool for course platforms, by LTI 1.3: login
// and launch, Deep Linking, scores by Assignment and Grade Services (AGS), and dynamic
// registration.
//
// Two rules hold throughout. The server fetches only from origins that the operator has
// named (fetch.go). And nothing is kept for a request, on disk or in memory, until a
// platform's signature, an invitation or a key vouches for it (login.go).
package lti

import (
	"net/http"
	"time"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
)

// The tool's addresses, below the page's.
const (
	loginPath    = "lti/login"
	launchPath   = "lti/launch"
	keysPath     = "lti/keys"
	registerPath = "lti/register"
	scriptPath   = "lti/page.js"
	replyPath    = "lti/reply"
)

// A Tool serves launches and registrations.
type Tool struct {
	// Outbox must be the gradebook of the store's classes, and be run.
	Outbox *Outbox

	store  *bolt.Store
	signer *signer
	routes *server.Routes
	now    func() time.Time

	logins      *logins
	keySets     keySets
	registering lockSet[string] // by the invitation's hash
}

// New returns the tool of a store. log hears why scores are not delivered.
func New(store *bolt.Store, log func(error)) *Tool {
	keys := &signer{store: store}
	return &Tool{
		Outbox: &Outbox{store: store, signer: keys, log: log, now: time.Now, woken: make(chan struct{}, 1)},
		store:  store, signer: keys, now: time.Now, logins: newLogins(), keySets: keySets{log: log},
	}
}

// Routes is a [server.Extension].
func (t *Tool) Routes(routes *server.Routes) {
	const unopened = "This activity cannot be opened"
	t.routes = routes
	routes.Step("GET /"+loginPath, unopened, t.login)
	routes.Step("POST /"+loginPath, unopened, t.login)
	routes.Step("POST /"+launchPath, unopened, t.launch)
	routes.Step("GET /"+launchPath, unopened, func(http.ResponseWriter, *http.Request) error {
		return server.Refuse(http.StatusBadRequest, "This address works only from a course. %s", openAgain)
	})
	routes.JSON("GET /"+keysPath, t.signer.publish)
	routes.JSON("POST /lti/choice", t.choose)
	routes.Step("GET /"+replyPath+"/{key}", "The set was not added", t.reply)
	routes.Step("GET /"+registerPath+"/{key}", "Gramfold was not registered", t.register)
	routes.Page("GET /"+scriptPath, serveScript)
}

const openAgain = "Open the activity again from your course."
