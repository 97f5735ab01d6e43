<?xml version="1.0"?>
<rss version="2.0"><channel><title>Island news</title>
<item><title>Ferry strike ends</title><description>The Lorne ferry strike ended on Wednesday after the union accepted a pay rise of four percent.</description></item>
</channel></rss>
