//go:build unix

package main

import (
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestLTICommandsWorkWithAndWithoutAServer(t *testing.T) {
	data := t.TempDir()
	p := startServer(t, data)
	lti := func(code int, want, line string) string {
		t.Helper()
		return operate(t, data, code, want, strings.Fields("lti "+line)...)
	}
	const base, platform = " --base https://tool.invalid/x", "add --issuer https://lms.invalid --client-id 1"
	const details = " --auth-url https://lms.invalid/a --token-url https://lms.invalid/t --keys-url https://lms.invalid/k"
	lti(0, "No platform", "list")
	lti(2, "--base takes", "invite lms.invalid")
	lti(2, "usage", "invite"+base)
	lti(2, "not an http or https address", "invite ftp://lms.invalid"+base)
	lti(2, "--issuer and --client-id", "add"+base+details)
	lti(2, "--auth-url", platform+base)

	invitation := strings.Fields(lti(0, "https://tool.invalid/x/lti/register/", "invite lms.invalid"+base))[0]
	p.Want(t, http.StatusOK, "GET", strings.TrimPrefix(invitation, "https://tool.invalid/x/"), "")
	id := strings.Fields(lti(0, "https://tool.invalid/x/lti/login", platform+base+details))[1]
	p.Want(t, http.StatusNotFound, "GET", "lti", "")

	_ = p.Stop(os.Kill)
	lti(0, "https://lms.invalid https://marks.invalid", platform+" --host marks.invalid --deployment 5")
	lti(0, "deployments    5", "list")
	lti(0, "", "remove "+id)
	lti(2, "no platform or invitation", "remove "+id)
	lti(0, "", "remove "+strings.Fields(lti(0, "invitation", "list"))[1])
	lti(0, "No platform", "list")
}
