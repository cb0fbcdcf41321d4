@echo off
rem Set up if need be, and start the server, with the browser page on loopback.
rem Arguments go to `dicedoor serve`.
setlocal
call "%~dp0_venv.cmd" ssh
if errorlevel 1 exit /b 1
"%venv%\Scripts\dicedoor.exe" serve --web-host 127.0.0.1 --web-port 8023 %*
exit /b %errorlevel%
