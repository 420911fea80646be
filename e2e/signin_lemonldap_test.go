package e2e

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
	"github.com/errand-chat/errand/internal/testkit/servertest"
	"github.com/errand-chat/errand/internal/testkit/testenv"
)

const (
	lemonPortal = "/usr/share/lemonldap-ng/portal"
	lemonSecret = "a secret: of+the/client"
	lemonINI    = `
[all]
logLevel = notice
[configuration]
type = File
dirName = %s
[portal]
staticPrefix = /static
templateDir = ` + lemonPortal + `/templates
languages = en
`
	// lemonScript takes servertest's --addr.
	lemonScript = "#!/bin/sh\nexec plackup --env deployment --listen \"$2\" " + lemonPortal + "/htdocs/index.psgi\n"
)

// A lemonLDAP is Debian's LemonLDAP::NG, with its demo users and the client errand.
type lemonLDAP struct {
	issuer string
	// sessions is the folder that has a file for each.
	sessions string
}

func startLemonLDAP(t *testing.T, redirectURI string) lemonLDAP {
	t.Helper()
	if _, err := os.Stat(lemonPortal); err != nil {
		testenv.Missing(t, "Debian's LemonLDAP::NG; .ci/run names its packages")
	}
	// Its server takes one connection at a time and has no static files, so it needs a proxy, as in production.
	addr := servertest.FreeAddr(t)
	front := http.NewServeMux()
	front.Handle("/static/", http.FileServer(http.Dir(lemonPortal+"/htdocs")))
	front.Handle("/javascript/", http.FileServer(http.Dir("/usr/share")))
	front.Handle("/", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: addr}))
	p := lemonLDAP{issuer: browsertest.Site(t, "localhost", front), sessions: t.TempDir()}

	dir := t.TempDir()
	for name, text := range map[string]string{
		"lmConf-1.json": p.config(t, redirectURI), "lemonldap-ng.ini": fmt.Sprintf(lemonINI, dir), "start": lemonScript,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	servertest.Start(t, servertest.Options{
		Binary: filepath.Join(dir, "start"), Addr: addr, Health: "/.well-known/openid-configuration",
		Env: []string{"LLNG_DEFAULTCONFFILE=" + filepath.Join(dir, "lemonldap-ng.ini")},
	})
	return p
}

// ageLogins moves the start of every session an hour back.
func (p lemonLDAP) ageLogins(t *testing.T) {
	t.Helper()
	began, earlier := regexp.MustCompile(`"_utime":"?\d+"?`), fmt.Appendf(nil, `"_utime":%d`, time.Now().Add(-time.Hour).Unix())
	files, _ := filepath.Glob(filepath.Join(p.sessions, "*"))
	for _, file := range files {
		session, err := os.ReadFile(file)
		if err == nil {
			err = os.WriteFile(file, began.ReplaceAll(session, earlier), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// config leaves the provider's defaults, by which a user's name is at its UserInfo endpoint and not in the ID token.
func (p lemonLDAP) config(t *testing.T, redirectURI string) string {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	type object = map[string]any
	folder := func(dir string) object { return object{"Directory": dir, "LockDirectory": t.TempDir()} }
	config, err := json.Marshal(object{
		"cfgNum": 1, "cfgDate": 1, "portal": p.issuer + "/", "domain": "localhost", "key": rand.Text(),
		"locationRules":  object{"localhost": object{"default": "accept"}},
		"authentication": "Demo", "userDB": "Same", "demoExportedVars": object{"cn": "cn", "mail": "mail", "uid": "uid"}, "whatToTrace": "uid",
		"globalStorage": "Apache::Session::File", "globalStorageOptions": folder(p.sessions),
		"persistentStorage": "Apache::Session::File", "persistentStorageOptions": folder(t.TempDir()),
		// A login counts as fresh for ten minutes, or until ageLogins, whose edit no cache may hide.
		"portalForceAuthnInterval": 600, "handlerInternalCache": 0, "localSessionStorage": "Cache::NullCache", "tokenUseGlobalStorage": 1,

		"issuerDBOpenIDConnectActivation": 1, "oidcServiceMetaDataIssuer": p.issuer, "oidcServiceKeyIdSig": "key",
		"oidcServicePrivateKeySig":   string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
		"oidcServicePublicKeySig":    string(pem.EncodeToMemory(&pem.Block{Type: "RSA PUBLIC KEY", Bytes: x509.MarshalPKCS1PublicKey(&key.PublicKey)})),
		"oidcRPMetaDataExportedVars": object{"errand": object{"name": "cn", "email": "mail"}},
		"oidcRPMetaDataOptions": object{"errand": object{
			"oidcRPMetaDataOptionsClientID": "errand", "oidcRPMetaDataOptionsClientSecret": lemonSecret, "oidcRPMetaDataOptionsRedirectUris": redirectURI,
			"oidcRPMetaDataOptionsIDTokenSignAlg": "RS256", "oidcRPMetaDataOptionsRequirePKCE": 1,
		}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(config)
}
