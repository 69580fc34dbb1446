package main

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/web/server/lti"
)

const baseHelp = "the page's public `URL`"

func ltiCommands() *cobra.Command {
	cmd := &cobra.Command{Use: "lti", Short: "Connect course platforms to a server", Args: cobra.NoArgs}
	cmd.RunE = func(*cobra.Command, []string) error { return cmd.Help() }
	cmd.AddCommand(ltiInvite(), ltiAdd(), ltiList(), ltiRemove())
	return cmd
}

func ltiInvite() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "invite HOST...",
		Short: "Print an address by which the platform on these hosts can register, once",
		Args:  arguments(1, 20),
	}
	data := dataFlag(cmd)
	base := cmd.Flags().String("base", "", baseHelp)
	cmd.RunE = func(_ *cobra.Command, hosts []string) error {
		var invited lti.Invited
		err := data.call(http.MethodPost, "/lti/invitations", lti.Invitation{Base: *base, Origins: hosts}, &invited)
		if err != nil {
			return err
		}
		fmt.Println(invited.URL)
		note("Give this address to the platform's administrator. It works once, until %s.", expiry(invited.Invitation))
		return nil
	}
	return cmd
}

func expiry(i lti.Invitation) string { return i.Expires.UTC().Format(time.DateOnly + " 15:04 UTC") }

func ltiAdd() *cobra.Command {
	cmd := &cobra.Command{Use: "add", Short: "Register a platform by its details, or amend one", Args: arguments(0, 0)}
	data := dataFlag(cmd)
	var p lti.Platform
	flags := cmd.Flags()
	flags.StringVar(&p.Base, "base", "", baseHelp)
	flags.StringVar(&p.Issuer, "issuer", "", "the platform's issuer, or platform `ID`")
	flags.StringVar(&p.ClientID, "client-id", "", "the `ID` that the platform gave the tool")
	flags.StringVar(&p.AuthURL, "auth-url", "", "the platform's `URL` for authentication requests")
	flags.StringVar(&p.TokenURL, "token-url", "", "the platform's `URL` for access tokens")
	flags.StringVar(&p.KeysURL, "keys-url", "", "the `URL` of the platform's key set")
	flags.StringArrayVar(&p.Deployments, "deployment", nil, "allow the deployment `ID` (default: the first to launch)")
	flags.StringArrayVar(&p.Origins, "host", nil, "let the server send scores to this `HOST` too")
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := data.call(http.MethodPost, "/lti/platforms", p, &p); err != nil {
			return err
		}
		printPlatform(p)
		return nil
	}
	return cmd
}

func printField(name string, value any) { fmt.Printf("  %-14s %v\n", name, value) }

func printPlatform(p lti.Platform) {
	login, launch, keys := p.Addresses()
	fmt.Println("platform", p.ID)
	printField("issuer", p.Issuer)
	printField("client id", p.ClientID)
	printField("deployments", cmp.Or(strings.Join(p.Deployments, " "), "the first to launch"))
	printField("hosts", strings.Join(p.Origins, " "))
	printField("tool's login", login)
	printField("tool's launch", launch)
	printField("tool's keys", keys)
}

func ltiList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List platforms and open invitations", Args: arguments(0, 0)}
	data := dataFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		var listing lti.Listing
		if err := data.call(http.MethodGet, "/lti", nil, &listing); err != nil {
			return err
		}
		for _, p := range listing.Platforms {
			printPlatform(p)
			printField("scores waiting", listing.Waiting[p.ID])
		}
		for _, i := range listing.Invitations {
			fmt.Println("invitation", i.ID)
			printField("hosts", strings.Join(i.Origins, " "))
			printField("expires", expiry(i))
		}
		if len(listing.Platforms)+len(listing.Invitations) == 0 {
			note("No platform is registered or invited.")
		}
		return nil
	}
	return cmd
}

func ltiRemove() *cobra.Command {
	cmd := &cobra.Command{Use: "remove ID", Short: "Withdraw a registration or an invitation", Args: arguments(1, 1)}
	data := dataFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return data.call(http.MethodDelete, "/lti/"+url.PathEscape(args[0]), nil, nil)
	}
	return cmd
}
