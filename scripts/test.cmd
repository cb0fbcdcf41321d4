@echo off
rem Set up if need be, and run the core tests: the rest need POSIX. Arguments go to pytest instead.
setlocal
call "%~dp0_venv.cmd" dev
if errorlevel 1 exit /b 1
cd /d "%root%"
set "core="
if "%~1"=="" set "core=@tests\core.txt"
"%venv%\Scripts\python.exe" -m pytest %core% %*
exit /b %errorlevel%
