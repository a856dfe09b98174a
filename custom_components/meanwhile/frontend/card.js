var Vt=Object.defineProperty;var Ft=Object.getOwnPropertyDescriptor;var g=(r,t,e,s)=>{for(var i=s>1?void 0:s?Ft(t,e):t,n=r.length-1,o;n>=0;n--)(o=r[n])&&(i=(s?o(t,e,i):o(i))||i);return s&&i&&Vt(t,e,i),i};var j=globalThis,B=j.ShadowRoot&&(j.ShadyCSS===void 0||j.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,G=Symbol(),ft=new WeakMap,T=class{constructor(t,e,s){if(this._$cssResult$=!0,s!==G)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(B&&t===void 0){let s=e!==void 0&&e.length===1;s&&(t=ft.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),s&&ft.set(e,t))}return t}toString(){return this.cssText}},gt=r=>new T(typeof r=="string"?r:r+"",void 0,G),_=(r,...t)=>{let e=r.length===1?r[0]:t.reduce((s,i,n)=>s+(o=>{if(o._$cssResult$===!0)return o.cssText;if(typeof o=="number")return o;throw Error("Value passed to 'css' function must be a 'css' function result: "+o+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(i)+r[n+1],r[0]);return new T(e,r,G)},yt=(r,t)=>{if(B)r.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let s=document.createElement("style"),i=j.litNonce;i!==void 0&&s.setAttribute("nonce",i),s.textContent=e.cssText,r.appendChild(s)}},Q=B?r=>r:r=>r instanceof CSSStyleSheet?(t=>{let e="";for(let s of t.cssRules)e+=s.cssText;return gt(e)})(r):r;var{is:Yt,defineProperty:Zt,getOwnPropertyDescriptor:Jt,getOwnPropertyNames:Kt,getOwnPropertySymbols:Xt,getPrototypeOf:Gt}=Object,q=globalThis,$t=q.trustedTypes,Qt=$t?$t.emptyScript:"",te=q.reactiveElementPolyfillSupport,M=(r,t)=>r,O={toAttribute(r,t){switch(t){case Boolean:r=r?Qt:null;break;case Object:case Array:r=r==null?r:JSON.stringify(r)}return r},fromAttribute(r,t){let e=r;switch(t){case Boolean:e=r!==null;break;case Number:e=r===null?null:Number(r);break;case Object:case Array:try{e=JSON.parse(r)}catch{e=null}}return e}},z=(r,t)=>!Yt(r,t),vt={attribute:!0,type:String,converter:O,reflect:!1,useDefault:!1,hasChanged:z};Symbol.metadata??=Symbol("metadata"),q.litPropertyMetadata??=new WeakMap;var y=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=vt){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let s=Symbol(),i=this.getPropertyDescriptor(t,s,e);i!==void 0&&Zt(this.prototype,t,i)}}static getPropertyDescriptor(t,e,s){let{get:i,set:n}=Jt(this.prototype,t)??{get(){return this[e]},set(o){this[e]=o}};return{get:i,set(o){let c=i?.call(this);n?.call(this,o),this.requestUpdate(t,c,s)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??vt}static _$Ei(){if(this.hasOwnProperty(M("elementProperties")))return;let t=Gt(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty(M("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(M("properties"))){let e=this.properties,s=[...Kt(e),...Xt(e)];for(let i of s)this.createProperty(i,e[i])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[s,i]of e)this.elementProperties.set(s,i)}this._$Eh=new Map;for(let[e,s]of this.elementProperties){let i=this._$Eu(e,s);i!==void 0&&this._$Eh.set(i,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let s=new Set(t.flat(1/0).reverse());for(let i of s)e.unshift(Q(i))}else t!==void 0&&e.push(Q(t));return e}static _$Eu(t,e){let s=e.attribute;return s===!1?void 0:typeof s=="string"?s:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let s of e.keys())this.hasOwnProperty(s)&&(t.set(s,this[s]),delete this[s]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return yt(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,s){this._$AK(t,s)}_$ET(t,e){let s=this.constructor.elementProperties.get(t),i=this.constructor._$Eu(t,s);if(i!==void 0&&s.reflect===!0){let n=(s.converter?.toAttribute!==void 0?s.converter:O).toAttribute(e,s.type);this._$Em=t,n==null?this.removeAttribute(i):this.setAttribute(i,n),this._$Em=null}}_$AK(t,e){let s=this.constructor,i=s._$Eh.get(t);if(i!==void 0&&this._$Em!==i){let n=s.getPropertyOptions(i),o=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:O;this._$Em=i;let c=o.fromAttribute(e,n.type);this[i]=c??this._$Ej?.get(i)??c,this._$Em=null}}requestUpdate(t,e,s,i=!1,n){if(t!==void 0){let o=this.constructor;if(i===!1&&(n=this[t]),s??=o.getPropertyOptions(t),!((s.hasChanged??z)(n,e)||s.useDefault&&s.reflect&&n===this._$Ej?.get(t)&&!this.hasAttribute(o._$Eu(t,s))))return;this.C(t,e,s)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:s,reflect:i,wrapped:n},o){s&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,o??e??this[t]),n!==!0||o!==void 0)||(this._$AL.has(t)||(this.hasUpdated||s||(e=void 0),this._$AL.set(t,e)),i===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[i,n]of this._$Ep)this[i]=n;this._$Ep=void 0}let s=this.constructor.elementProperties;if(s.size>0)for(let[i,n]of s){let{wrapped:o}=n,c=this[i];o!==!0||this._$AL.has(i)||c===void 0||this.C(i,void 0,n,c)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(s=>s.hostUpdate?.()),this.update(e)):this._$EM()}catch(s){throw t=!1,this._$EM(),s}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};y.elementStyles=[],y.shadowRootOptions={mode:"open"},y[M("elementProperties")]=new Map,y[M("finalized")]=new Map,te?.({ReactiveElement:y}),(q.reactiveElementVersions??=[]).push("2.1.2");var ot=globalThis,_t=r=>r,W=ot.trustedTypes,bt=W?W.createPolicy("lit-html",{createHTML:r=>r}):void 0,Pt="$lit$",b=`lit$${Math.random().toFixed(9).slice(2)}$`,Ct="?"+b,ee=`<${Ct}>`,E=document,k=()=>E.createComment(""),U=r=>r===null||typeof r!="object"&&typeof r!="function",at=Array.isArray,se=r=>at(r)||typeof r?.[Symbol.iterator]=="function",tt=`[ 	
\f\r]`,H=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,At=/-->/g,xt=/>/g,x=RegExp(`>|${tt}(?:([^\\s"'>=/]+)(${tt}*=${tt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),wt=/'/g,Et=/"/g,Tt=/^(?:script|style|textarea|title)$/i,ct=r=>(t,...e)=>({_$litType$:r,strings:t,values:e}),u=ct(1),Ae=ct(2),xe=ct(3),$=Symbol.for("lit-noChange"),d=Symbol.for("lit-nothing"),St=new WeakMap,w=E.createTreeWalker(E,129);function Mt(r,t){if(!at(r)||!r.hasOwnProperty("raw"))throw Error("invalid template strings array");return bt!==void 0?bt.createHTML(t):t}var re=(r,t)=>{let e=r.length-1,s=[],i,n=t===2?"<svg>":t===3?"<math>":"",o=H;for(let c=0;c<e;c++){let a=r[c],p,h,l=-1,f=0;for(;f<a.length&&(o.lastIndex=f,h=o.exec(a),h!==null);)f=o.lastIndex,o===H?h[1]==="!--"?o=At:h[1]!==void 0?o=xt:h[2]!==void 0?(Tt.test(h[2])&&(i=RegExp("</"+h[2],"g")),o=x):h[3]!==void 0&&(o=x):o===x?h[0]===">"?(o=i??H,l=-1):h[1]===void 0?l=-2:(l=o.lastIndex-h[2].length,p=h[1],o=h[3]===void 0?x:h[3]==='"'?Et:wt):o===Et||o===wt?o=x:o===At||o===xt?o=H:(o=x,i=void 0);let v=o===x&&r[c+1].startsWith("/>")?" ":"";n+=o===H?a+ee:l>=0?(s.push(p),a.slice(0,l)+Pt+a.slice(l)+b+v):a+b+(l===-2?c:v)}return[Mt(r,n+(r[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),s]},R=class r{constructor({strings:t,_$litType$:e},s){let i;this.parts=[];let n=0,o=0,c=t.length-1,a=this.parts,[p,h]=re(t,e);if(this.el=r.createElement(p,s),w.currentNode=this.el.content,e===2||e===3){let l=this.el.content.firstChild;l.replaceWith(...l.childNodes)}for(;(i=w.nextNode())!==null&&a.length<c;){if(i.nodeType===1){if(i.hasAttributes())for(let l of i.getAttributeNames())if(l.endsWith(Pt)){let f=h[o++],v=i.getAttribute(l).split(b),I=/([.?@])?(.*)/.exec(f);a.push({type:1,index:n,name:I[2],strings:v,ctor:I[1]==="."?st:I[1]==="?"?rt:I[1]==="@"?it:P}),i.removeAttribute(l)}else l.startsWith(b)&&(a.push({type:6,index:n}),i.removeAttribute(l));if(Tt.test(i.tagName)){let l=i.textContent.split(b),f=l.length-1;if(f>0){i.textContent=W?W.emptyScript:"";for(let v=0;v<f;v++)i.append(l[v],k()),w.nextNode(),a.push({type:2,index:++n});i.append(l[f],k())}}}else if(i.nodeType===8)if(i.data===Ct)a.push({type:2,index:n});else{let l=-1;for(;(l=i.data.indexOf(b,l+1))!==-1;)a.push({type:7,index:n}),l+=b.length-1}n++}}static createElement(t,e){let s=E.createElement("template");return s.innerHTML=t,s}};function S(r,t,e=r,s){if(t===$)return t;let i=s!==void 0?e._$Co?.[s]:e._$Cl,n=U(t)?void 0:t._$litDirective$;return i?.constructor!==n&&(i?._$AO?.(!1),n===void 0?i=void 0:(i=new n(r),i._$AT(r,e,s)),s!==void 0?(e._$Co??=[])[s]=i:e._$Cl=i),i!==void 0&&(t=S(r,i._$AS(r,t.values),i,s)),t}var et=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:s}=this._$AD,i=(t?.creationScope??E).importNode(e,!0);w.currentNode=i;let n=w.nextNode(),o=0,c=0,a=s[0];for(;a!==void 0;){if(o===a.index){let p;a.type===2?p=new D(n,n.nextSibling,this,t):a.type===1?p=new a.ctor(n,a.name,a.strings,this,t):a.type===6&&(p=new nt(n,this,t)),this._$AV.push(p),a=s[++c]}o!==a?.index&&(n=w.nextNode(),o++)}return w.currentNode=E,i}p(t){let e=0;for(let s of this._$AV)s!==void 0&&(s.strings!==void 0?(s._$AI(t,s,e),e+=s.strings.length-2):s._$AI(t[e])),e++}},D=class r{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,s,i){this.type=2,this._$AH=d,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=s,this.options=i,this._$Cv=i?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=S(this,t,e),U(t)?t===d||t==null||t===""?(this._$AH!==d&&this._$AR(),this._$AH=d):t!==this._$AH&&t!==$&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):se(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==d&&U(this._$AH)?this._$AA.nextSibling.data=t:this.T(E.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:s}=t,i=typeof s=="number"?this._$AC(t):(s.el===void 0&&(s.el=R.createElement(Mt(s.h,s.h[0]),this.options)),s);if(this._$AH?._$AD===i)this._$AH.p(e);else{let n=new et(i,this),o=n.u(this.options);n.p(e),this.T(o),this._$AH=n}}_$AC(t){let e=St.get(t.strings);return e===void 0&&St.set(t.strings,e=new R(t)),e}k(t){at(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,s,i=0;for(let n of t)i===e.length?e.push(s=new r(this.O(k()),this.O(k()),this,this.options)):s=e[i],s._$AI(n),i++;i<e.length&&(this._$AR(s&&s._$AB.nextSibling,i),e.length=i)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let s=_t(t).nextSibling;_t(t).remove(),t=s}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},P=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,s,i,n){this.type=1,this._$AH=d,this._$AN=void 0,this.element=t,this.name=e,this._$AM=i,this.options=n,s.length>2||s[0]!==""||s[1]!==""?(this._$AH=Array(s.length-1).fill(new String),this.strings=s):this._$AH=d}_$AI(t,e=this,s,i){let n=this.strings,o=!1;if(n===void 0)t=S(this,t,e,0),o=!U(t)||t!==this._$AH&&t!==$,o&&(this._$AH=t);else{let c=t,a,p;for(t=n[0],a=0;a<n.length-1;a++)p=S(this,c[s+a],e,a),p===$&&(p=this._$AH[a]),o||=!U(p)||p!==this._$AH[a],p===d?t=d:t!==d&&(t+=(p??"")+n[a+1]),this._$AH[a]=p}o&&!i&&this.j(t)}j(t){t===d?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},st=class extends P{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===d?void 0:t}},rt=class extends P{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==d)}},it=class extends P{constructor(t,e,s,i,n){super(t,e,s,i,n),this.type=5}_$AI(t,e=this){if((t=S(this,t,e,0)??d)===$)return;let s=this._$AH,i=t===d&&s!==d||t.capture!==s.capture||t.once!==s.once||t.passive!==s.passive,n=t!==d&&(s===d||i);i&&this.element.removeEventListener(this.name,this,s),n&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},nt=class{constructor(t,e,s){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=s}get _$AU(){return this._$AM._$AU}_$AI(t){S(this,t)}};var ie=ot.litHtmlPolyfillSupport;ie?.(R,D),(ot.litHtmlVersions??=[]).push("3.3.3");var Ot=(r,t,e)=>{let s=e?.renderBefore??t,i=s._$litPart$;if(i===void 0){let n=e?.renderBefore??null;s._$litPart$=i=new D(t.insertBefore(k(),n),n,void 0,e??{})}return i._$AI(r),i};var lt=globalThis,m=class extends y{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=Ot(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return $}};m._$litElement$=!0,m.finalized=!0,lt.litElementHydrateSupport?.({LitElement:m});var ne=lt.litElementPolyfillSupport;ne?.({LitElement:m});(lt.litElementVersions??=[]).push("4.2.2");var oe={attribute:!0,type:String,converter:O,reflect:!1,hasChanged:z},ae=(r=oe,t,e)=>{let{kind:s,metadata:i}=e,n=globalThis.litPropertyMetadata.get(i);if(n===void 0&&globalThis.litPropertyMetadata.set(i,n=new Map),s==="setter"&&((r=Object.create(r)).wrapped=!0),n.set(e.name,r),s==="accessor"){let{name:o}=e;return{set(c){let a=t.get.call(this);t.set.call(this,c),this.requestUpdate(o,a,r,!0,c)},init(c){return c!==void 0&&this.C(o,void 0,r,c),c}}}if(s==="setter"){let{name:o}=e;return function(c){let a=this[o];t.call(this,c),this.requestUpdate(o,a,r,!0,c)}}throw Error("Unsupported decorator location: "+s)};function A(r){return(t,e)=>typeof e=="object"?ae(r,t,e):((s,i,n)=>{let o=i.hasOwnProperty(n);return i.constructor.createProperty(n,s),o?Object.getOwnPropertyDescriptor(i,n):void 0})(r,t,e)}function L(r){return A({...r,state:!0,attribute:!1})}var Ht={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},kt=r=>(...t)=>({_$litDirective$:r,values:t}),F=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,s){this._$Ct=t,this._$AM=e,this._$Ci=s}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var Ut="important",ce=" !"+Ut,ht=kt(class extends F{constructor(r){if(super(r),r.type!==Ht.ATTRIBUTE||r.name!=="style"||r.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(r){return Object.keys(r).reduce((t,e)=>{let s=r[e];return s==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${s};`},"")}update(r,[t]){let{style:e}=r.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let s of this.ft)t[s]==null&&(this.ft.delete(s),s.includes("-")?e.removeProperty(s):e[s]=null);for(let s in t){let i=t[s];if(i!=null){this.ft.add(s);let n=typeof i=="string"&&i.endsWith(ce);s.includes("-")||n?e.setProperty(s,n?i.slice(0,-11):i,n?Ut:""):e[s]=i}}return $}});var dt=class extends Error{},Rt=r=>r instanceof Error&&!(r instanceof TypeError)?r.message:"Home Assistant cannot be reached";async function le(r,t,e){let s=await r.fetchWithAuth(t,e);if(s.ok)return s;let n=(await s.json().catch(()=>{}))?.message??`Home Assistant answered ${s.status} ${s.statusText}`;throw s.status===409?new dt(n):new Error(n)}var he=(r,t={})=>`/api/meanwhile/${r}?${new URLSearchParams(t).toString()}`;async function Dt(r,t,e){return await(await le(r,he(t,e))).json()}var de={start:"2000-01-01T00:00:00Z",end:"2000-01-01T00:00:01Z"};function Lt({connection:r},t,e){let s={type:"calendar/event/subscribe",entity_id:t,...de},i=r.subscribeMessage(e,s,{resubscribe:!1});i.catch(()=>{});let n=!1,o=()=>n=!0;return r.addEventListener("disconnected",o),()=>{r.removeEventListener("disconnected",o),n||i.then(c=>c()).catch(()=>{})}}function Nt(r){let t,e=!1,s=n=>{let o=n.composedPath().find(c=>c instanceof HTMLButtonElement);!o||o.classList.contains("repeats")||(n.preventDefault(),n.stopPropagation())},i=n=>{e=n.pointerType==="touch"&&t?.pointerType==="touch"&&n.timeStamp-t.timeStamp<500&&Math.hypot(n.clientX-t.clientX,n.clientY-t.clientY)<30,t=n};r.addEventListener("pointerdown",i,!0),r.addEventListener("click",n=>n.detail>(e?0:1)&&s(n),!0),r.addEventListener("keydown",n=>n.repeat&&n.key==="Enter"&&s(n),!0)}var Y=class extends m{constructor(){super();this.problem="";Nt(this)}async attempt(e){this.problem="";try{return await e(),!0}catch(s){return this.problem=Rt(s),!1}}renderProblem(){return this.problem?u`<p role="alert">That did not work: ${this.problem}.</p>`:d}};g([A({attribute:!1,hasChanged:(e,s)=>s===void 0})],Y.prototype,"hass",2),g([L()],Y.prototype,"problem",2);function Z(r,t){let e=()=>customElements.get(r)??customElements.define(r,t);customElements.get("home-assistant")?e():customElements.whenDefined("home-assistant").then(e)}var It=["blue","deep-orange","green","purple","teal","pink","amber","indigo","brown","cyan"],jt=r=>`var(--${It[r%It.length]}-color)`,Bt=_`repeating-linear-gradient(135deg, var(--color) 0 2px, transparent 2px 4px)`,J=_`
  :host {
    display: block;
    color: var(--primary-text-color);
  }
  ha-card {
    display: block;
    padding: 16px;
    margin-bottom: 12px;
  }
  h2 {
    margin: 0 0 8px;
    font-size: 18px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  p {
    margin: 8px 0;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .quiet {
    color: var(--secondary-text-color);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .grow {
    flex: 1;
  }
  [role="alert"] {
    padding: 8px 12px;
    border-inline-start: 4px solid var(--error-color);
    background: var(--card-background-color);
    overflow-wrap: anywhere;
  }
  :host > [role="alert"] {
    position: sticky;
    top: var(--header-height, 56px);
    z-index: 5;
  }
  button,
  input,
  select {
    box-sizing: border-box;
    min-height: 40px;
    max-width: 100%;
    padding: 0 12px;
    border: 1px solid var(--divider-color);
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    font: inherit;
  }
  button {
    min-width: 40px;
    border-radius: 20px;
    color: var(--primary-color);
    font-weight: 500;
    cursor: pointer;
  }
  button.main {
    border-color: transparent;
    background: var(--primary-color);
    color: var(--text-primary-color);
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  :focus-visible {
    outline: 2px solid var(--primary-text-color);
    outline-offset: 1px;
  }
`;var qt=new Map;function pe(r,t,e,s){let i={...e,timeZone:r.config.time_zone},n=JSON.stringify([t,i]),o=qt.get(n)??new Intl.DateTimeFormat(t,i);return qt.set(n,o),o.format(s*1e3)}function zt(r,t){let e={12:"h12",24:"h23"}[r.locale.time_format];return pe(r,r.locale.language,{hour:"numeric",minute:"2-digit",hourCycle:e},t)}var pt=(r,{start:t,end:e})=>`${zt(r,t)} to ${zt(r,e)}`;var ut=r=>Date.parse(r)/1e3,K=()=>Date.now()/1e3;function N(r){let t=Math.floor(r/60);return t<1?"under a minute":t<60?`${t} min`:`${Math.floor(t/60)} h ${t%60} min`}var mt=(r,t,e)=>Object.values(r.entities).filter(s=>s.platform==="meanwhile"&&s.translation_key===e&&s.entity_id.startsWith(`${t}.`)),X=class extends m{connectedCallback(){super.connectedCallback(),this.timer=window.setInterval(()=>this.requestUpdate(),15e3)}disconnectedCallback(){super.disconnectedCallback(),window.clearInterval(this.timer)}render(){let t=mt(this.hass,"sensor","activity").flatMap(s=>{let i=this.hass.states[s.entity_id];return i?[{name:s.name??i.attributes.friendly_name,state:i}]:[]}),e=t.filter(({state:s})=>s.state==="active"||s.state==="paused");if(!e.length){let s=t.some(({state:i})=>i.state==="idle");return u`<p class="quiet">${s?"Nothing is going on.":"Meanwhile is not recognising just now."}</p>`}return u`<ul>
      ${e.map(({name:s,state:i})=>u`<li class=${i.state}>
            <ha-icon icon=${i.state==="active"?"mdi:play-circle":"mdi:pause-circle"}></ha-icon>
            <div><b>${s}</b><br /><span class="quiet">${ue(i)}</span></div>
          </li>`)}
    </ul>`}static{this.styles=[J,_`
      li {
        display: flex;
        align-items: center;
        gap: 12px;
        padding: 6px 0;
        overflow-wrap: anywhere;
      }
      b {
        font-weight: 500;
      }
      ha-icon {
        --mdc-icon-size: 32px;
        color: var(--primary-color);
      }
      .paused ha-icon {
        color: var(--warning-color);
      }
    `]}};g([A({attribute:!1})],X.prototype,"hass",2);function ue({state:r,attributes:t,last_changed:e}){let s=N(K()-ut(t.started??e)),i=r==="active"?`Active, ${s} so far`:`Paused for ${N(K()-ut(e))}, ${s} since it started`;return t.area?`${i} \xB7 ${t.area}`:i}Z("meanwhile-now",X);var me=(r,t)=>Math.max(Math.min(r.end,t.end)-Math.max(r.start,t.start),0),fe=(r,t,e)=>Math.min(Math.max(r,t),e);function Wt(r,t){let e=s=>`${100*s/(r.end-r.start)}%`;return{left:e(fe(t.start,r.start,r.end)-r.start),width:e(me(r,t))}}var ge=18e4,C=class extends m{constructor(){super(...arguments);this.heading="";this.sensors=[];this.fetching=!1;this.outdated=!1}setConfig(e){this.heading=e.title??"Meanwhile"}getCardSize(){return 5}connectedCallback(){super.connectedCallback(),this.timer=window.setInterval(()=>this.refresh(),ge),this.requestUpdate()}disconnectedCallback(){super.disconnectedCallback(),window.clearInterval(this.timer),this.follow(void 0)}willUpdate(){if(!this.isConnected)return;let[[e],s]=[this.statesOf("calendar","timeline"),this.statesOf("sensor","activity")];e===this.calendar&&s.every((i,n)=>i===this.sensors[n])||(e!==this.calendar&&this.follow(e),this.sensors=s,this.refresh())}follow(e){this.unsubscribe?.(),this.calendar=e,this.unsubscribe=this.hass&&e&&Lt(this.hass,e.entity_id,()=>this.refresh())}statesOf(e,s){let i=this.hass;return i?mt(i,e,s).flatMap(({entity_id:n})=>i.states[n]??[]):[]}async refresh(){if(this.outdated=!0,!this.fetching){for(this.fetching=!0;this.outdated;)this.outdated=!1,this.today=await this.fetchToday();this.fetching=!1}}async fetchToday(){if(!(!this.hass||!this.calendar))return Dt(this.hass,"today").catch(()=>{})}render(){let{hass:e,today:s}=this;return e?u`<ha-card>
      <h2>${this.heading}</h2>
      <meanwhile-now .hass=${e}></meanwhile-now>
      ${s?.stretches.length?u`<p class="quiet">Today</p>
              <div class="today">
                ${s.activities.map((i,n)=>this.renderLane(e,s,i,jt(n)))}
              </div>`:d}
    </ha-card>`:d}renderLane(e,s,{id:i,name:n},o){let[c,a]=[s.stretches,s.pauses].map(h=>h.filter(l=>l.activity===i));if(!c.length)return d;let p=h=>ht(Wt(s,h));return u`<span>${n}</span>
      <div class="lane" role="group" aria-label=${n} style=${ht({"--color":o})}>
        ${a.map(h=>u`<i class="pause" style=${p(h)} title="Paused, ${pt(e,h)}"></i>`)}
        ${c.map(h=>u`<i style=${p(h)} title=${pt(e,h)}></i>`)}
      </div>
      <span class="quiet">${N(c.reduce((h,l)=>h+l.end-l.start,0))}</span>`}static{this.styles=[J,_`
      ha-card {
        margin: 0;
      }
      .today {
        display: grid;
        grid-template-columns: fit-content(35%) 1fr auto;
        align-items: center;
        gap: 6px 10px;
        overflow-wrap: anywhere;
      }
      .lane {
        position: relative;
        height: 14px;
        overflow: hidden;
        border-radius: 4px;
        background: var(--secondary-background-color);
      }
      i {
        position: absolute;
        height: 100%;
        min-width: 2px;
        background: var(--color);
      }
      .pause {
        top: 25%;
        height: 50%;
        min-width: 0;
        background: ${Bt};
      }
    `]}};g([A({attribute:!1})],C.prototype,"hass",2),g([L()],C.prototype,"heading",2),g([L()],C.prototype,"today",2);Z("meanwhile-card",C);(window.customCards??=[]).push({type:"meanwhile-card",name:"Meanwhile",description:"What is going on now, and today.",preview:!0});
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
lit-html/lit-html.js:
lit-element/lit-element.js:
@lit/reactive-element/decorators/custom-element.js:
@lit/reactive-element/decorators/property.js:
@lit/reactive-element/decorators/state.js:
@lit/reactive-element/decorators/event-options.js:
@lit/reactive-element/decorators/base.js:
@lit/reactive-element/decorators/query.js:
@lit/reactive-element/decorators/query-all.js:
@lit/reactive-element/decorators/query-async.js:
@lit/reactive-element/decorators/query-assigned-nodes.js:
lit-html/directive.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/is-server.js:
  (**
   * @license
   * Copyright 2022 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/decorators/query-assigned-elements.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/style-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
