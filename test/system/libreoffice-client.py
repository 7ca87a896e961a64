"""Prints what LibreOffice finds in each text. Usage: libreoffice-client.py URL PROFILE TEXT..."""
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import Locale

url, profile, *texts = sys.argv[1:]
pipe = f"pipe,name=nlmspell{os.getpid()};urp;"
office = subprocess.Popen(
    ["soffice", "--headless", f"-env:UserInstallation={Path(profile).as_uri()}", f"--accept={pipe}"],
    stdout=subprocess.DEVNULL,
)
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
context = None
while context is None and office.poll() is None:
    try:
        context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
    except NoConnectException:
        time.sleep(0.2)


def create(service):
    return context.ServiceManager.createInstanceWithContext(service, context)


try:
    node = PropertyValue(Name="nodepath", Value="/org.openoffice.Office.Linguistic/GrammarChecking/LanguageTool")
    settings = create("com.sun.star.configuration.ConfigurationProvider").createInstanceWithArguments(
        "com.sun.star.configuration.ConfigurationUpdateAccess", (node,)
    )
    settings.BaseURL, settings.IsEnabled = url, True
    settings.commitChanges()
    checker = create("org.openoffice.lingu.LanguageToolGrammarChecker")
    english = Locale("en", "US", "")
    errors = [checker.doProofreading("", text, english, 0, len(text), ()).aErrors for text in texts]
    found = [[[one.nErrorStart, one.nErrorLength, one.aSuggestions[0]] for one in some] for some in errors]
    print(json.dumps({"hasEnglish": checker.hasLocale(english), "found": found}))
finally:
    create("com.sun.star.frame.Desktop").terminate()
    office.wait()
