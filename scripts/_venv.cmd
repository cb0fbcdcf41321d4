@echo off
rem Called by the other scripts: makes .venv, and installs the project into it when it has changed.
rem Its argument is the extra to install, such as dev.
for %%D in ("%~dp0..") do set "root=%%~fD"
set "venv=%root%\.venv"
if defined DICEDOOR_VENV set "venv=%DICEDOOR_VENV%"
set "stamp=%venv%\installed%1"
"%venv%\Scripts\pip.exe" --version >nul 2>&1
if %errorlevel% equ 0 goto install
rem An environment stops working if its Python is upgraded or removed, or if it is moved.
if exist "%venv%\pyvenv.cfg" rmdir /s /q "%venv%"

if defined PYTHON goto create
set "PYTHON=py"
py -c "" >nul 2>&1
if errorlevel 1 set "PYTHON=python"

:create
"%PYTHON%" -c "import sys; sys.exit(sys.version_info < (3, 11))"
if errorlevel 1 goto too_old
"%PYTHON%" -m venv "%venv%"
if errorlevel 1 exit /b 1

:install
if not exist "%stamp%" goto changed
"%venv%\Scripts\python.exe" -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], False))" "%root%\setup.cfg" "%stamp%"
if not errorlevel 1 goto compile

:changed
echo Installing into "%venv%" ... 1>&2
"%venv%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --editable "%root%[%1]" 1>&2
if errorlevel 1 exit /b 1
copy /y "%root%\setup.cfg" "%stamp%" >nul

:compile
"%venv%\Scripts\python.exe" -m compileall -q "%root%\door" "%root%\ansi" "%root%\data"
exit /b 0

:too_old
echo Python 3.11 or later is needed. Name one with: set PYTHON=C:\path\to\python.exe 1>&2
exit /b 1
